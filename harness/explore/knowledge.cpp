#include "harness/explore/knowledge.hpp"

#include <re2/re2.h>

#include <algorithm>
#include <bit>

#include "simulator/mcu/cpu/instruction.hpp"

namespace avrhil::explore {
namespace {

constexpr std::uint64_t least_time_gained = 2'000;

std::vector<std::uint32_t> find_calls(const Image& image, const std::vector<bool>& is_own) {
  std::vector<std::uint32_t> returns_from(is_own.size());
  const std::size_t words = std::min(image.flash.size() / 2, is_own.size());
  const auto word_at = [&](std::size_t word) {
    return static_cast<std::uint16_t>(image.flash[2 * word] | image.flash[2 * word + 1] << 8);
  };
  for (std::uint32_t word = 0; word + 2 < words; ++word) {
    const Instruction instruction = decode(word_at(word), word_at(word + 1), 2 * word);
    const std::uint32_t next = word + instruction.bytes / 2;
    // A call of the next instruction only makes room on the stack. One through a pointer stands for
    // whatever it calls.
    if (is_own[word] && instruction.is_call() && instruction.k != 2 * next) {
      returns_from[next] = instruction.op == Op::call ? instruction.k : 2 * next;
    }
  }
  return returns_from;
}

}  // namespace

std::uint32_t coarse(std::uint32_t value) {
  return value <= largest_count ? value : largest_count + std::bit_width(value);
}

Knowledge::Knowledge(Board&& board)
    : is_own(board.chip().flash_bytes / 2),
      compares_text(is_own.size()),
      executed(is_own.size()),
      cells(cells_of(board)) {
  const Image& image = board.image();
  for (const Function& function : image.functions) {
    static const RE2 searching("(str|mem)(n?(case)?cmp|r?chr|(case)?str)(_P)?");
    if (RE2::FullMatch(function.name, searching)) {
      const std::size_t end =
          std::min<std::size_t>((function.address + function.size) / 2, is_own.size());
      for (std::size_t word = function.address / 2; word < end; ++word) {
        compares_text[word] = true;
      }
      if (function.name.find("chr") == std::string::npos) {
        text_comparers[function.address] = function.name.ends_with("_P");
      }
    }
  }
  for (const LineRange& range : image.line_ranges()) {
    const std::size_t end = std::min<std::size_t>(range.end / 2, is_own.size());
    for (std::size_t word = range.begin / 2; range.own_code && !range.inlined_call && word < end;
         ++word) {
      is_own[word] = true;
    }
  }
  if (std::find(is_own.begin(), is_own.end(), true) == is_own.end()) {
    is_own.flip();
  }
  returns_from = find_calls(image, is_own);
}

bool Knowledge::is_new(const Feature& feature, std::uint64_t at) const {
  const auto known = seen_at_.find(feature.number());
  return known == seen_at_.end() ||
         (feature.is_of_state() && 2 * at + least_time_gained < known->second);
}

bool Knowledge::learn(const Feature& feature, std::uint64_t at) {
  if (!is_new(feature, at)) {
    return false;
  }
  if (feature.kind == Feature::Kind::code) {
    executed.at(feature.detail) = true;
  } else if (feature.kind == Feature::Kind::restless) {
    cells.at(feature.group).is_restless = true;
  } else if (feature.kind == Feature::Kind::written) {
    if (const auto cell = std::ranges::find(cells, no_address, &Cell::address);
        cell != cells.end()) {
      cell->address = feature.group;
      cell->values_seen = 1;
    }
  } else if (feature.kind == Feature::Kind::variable && !has(feature)) {
    Cell& cell = cells.at(feature.group);
    if (feature.detail > largest_count && !cell.is_gauge()) {
      if (cell.landmarks.size() == most_landmarks) {
        return false;
      }
      cell.landmarks.push_back(feature.detail);
    }
    ++cell.values_seen;
  }
  seen_at_[feature.number()] = at;
  return true;
}

}  // namespace avrhil::explore
