#include "harness/explore/trends.hpp"

#include <cstdlib>

namespace avrhil::explore {
namespace {

constexpr int moves_of_a_trend = 5;
constexpr int most_still_looks = 12;

}  // namespace

Trends::Trends(const Board& board, const Knowledge& knowledge)
    : board_(board), knowledge_(knowledge) {
  for (const std::uint8_t value : bytes()) {
    trends_.push_back({value});
  }
}

std::vector<std::uint8_t> Trends::bytes() const {
  const ChipMemory& memory = board_.chip_memory();
  std::vector<std::uint8_t> bytes = memory.eeprom.bytes;
  bytes.push_back(static_cast<std::uint8_t>(memory.peak_stack_bytes / 2));
  bytes.push_back(static_cast<std::uint8_t>(memory.peak_heap_bytes / 2));
  for (const auto [address, size, may_be_time] : knowledge_.variables) {
    for (std::uint32_t offset = 0; offset < size && !may_be_time; ++offset) {
      bytes.push_back(board_.mcu().peek(address + offset));
    }
  }
  return bytes;
}

std::vector<Feature> Trends::look() {
  std::vector<Feature> turns;
  const std::vector<std::uint8_t> values = bytes();
  ++still_looks_;
  for (std::uint32_t index = 0; index < values.size(); ++index) {
    Trend& trend = trends_[index];
    const std::uint8_t value = values[index];
    const auto change = static_cast<std::int8_t>(value - trend.value);
    if (change == 0) {
      continue;
    }
    const bool goes_on = (change > 0) == (trend.moves > 0);
    if (std::abs(trend.moves) >= moves_of_a_trend) {
      still_looks_ = 0;
      const bool has_wrapped = (value ^ trend.value) >= 0x80;
      const bool is_at_edge = std::abs(change) == 1 && (value == 0 || (value & 0x7f) == 0x7f);
      if (!goes_on || has_wrapped || is_at_edge) {
        turns.push_back({Feature::Kind::turn, index,
                         (goes_on ? 4U : 0U) | (is_at_edge ? 2U : 0U) | value >> 7U});
      }
    }
    trend = {value, (goes_on ? trend.moves : 0) + (change > 0 ? 1 : -1)};
  }
  return turns;
}

bool Trends::have_ended() const {
  return still_looks_ >= most_still_looks;
}

}  // namespace avrhil::explore
