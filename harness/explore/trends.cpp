#include "harness/explore/trends.hpp"

#include <cstdlib>
#include <utility>

#include "harness/explore/words.hpp"

namespace avrhil::explore {
namespace {

constexpr int moves_of_a_trend = 4;
constexpr int most_still_looks = 12;
constexpr long largest_move_of_a_count = 20;  // in four bytes, where a larger one is of a time
constexpr std::size_t values_of_a_long_trend = 100;

}  // namespace

Trends::Trends(Board& board, const Knowledge& knowledge)
    : board_(board), knowledge_(knowledge), values_(values()) {}

State Trends::values() const {
  State all = state_of(board_, knowledge_);
  const std::vector<std::uint8_t>& saved = board_.chip_memory().eeprom.bytes;
  all.insert(all.end(), saved.begin(), saved.end());
  return all;
}

std::vector<Feature> Trends::look() {
  std::vector<Feature> turns;
  const State before = std::exchange(values_, values());
  ++still_looks_;
  for (std::uint32_t index = 0; index < values_.size(); ++index) {
    const std::uint32_t value = values_[index];
    if (value == before[index]) {
      continue;
    }
    const Cell* cell = index < knowledge_.cells.size() ? &knowledge_.cells[index] : nullptr;
    const std::uint32_t size = cell != nullptr ? cell->size : 1;
    const std::uint32_t sign = 1U << (8 * size - 1);
    const long change = signed_value((value - before[index]) & (2 * sign - 1), size);
    if (size > 2 && std::abs(change) > largest_move_of_a_count) {
      continue;
    }
    Trend& trend = trends_[index];
    const bool is_unseen = trend.values.insert(value).second;
    const bool goes_on = (change > 0) == (trend.moves > 0);
    const bool is_trend = std::abs(trend.moves) >= moves_of_a_trend;
    trend.moves = (goes_on ? trend.moves : 0) + (change > 0 ? 1 : -1);
    if (cell != nullptr && cell->is_gauge()) {
      still_looks_ = is_unseen && change > 0 ? 0 : still_looks_;
    } else if (is_trend) {
      still_looks_ =
          is_unseen && !knowledge_.has({Feature::Kind::spent, index, 1}) ? 0 : still_looks_;
      const bool has_wrapped = ((value ^ before[index]) & sign) != 0;
      const auto next = static_cast<std::uint32_t>(value + change);
      const bool is_at_edge = value == 0 || ((value ^ next) & sign) != 0;
      if (!goes_on || has_wrapped || is_at_edge) {
        turns.push_back({Feature::Kind::turn, index,
                         (goes_on ? 4U : 0U) | (is_at_edge ? 2U : 0U) | (value >= sign ? 1U : 0U)});
      }
    }
  }
  return turns;
}

bool Trends::have_ended() const {
  return still_looks_ >= most_still_looks;
}

std::vector<Feature> Trends::spent() const {
  std::vector<Feature> features;
  for (const auto& [index, trend] : trends_) {
    if (trend.values.size() >= values_of_a_long_trend) {
      const bool is_second = knowledge_.has({Feature::Kind::spent, index, 0});
      features.push_back({Feature::Kind::spent, index, is_second ? 1U : 0U});
    }
  }
  return features;
}

}  // namespace avrhil::explore
