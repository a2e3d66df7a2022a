// What the search knows of an image, and has seen of it so far.
#pragma once

#include <cstdint>
#include <unordered_map>
#include <vector>

#include "harness/explore/cells.hpp"

namespace avrhil::explore {

// Something that a board can be seen to do. Those of a group are of one cell, one pair of cells or
// one comparison.
struct Feature {
  enum class Kind : std::uint8_t {
    code,
    match,
    comparison,
    turn,    // a counter is at its end
    growth,  // a gauge has gone up by so much
    saved,
    buffer,
    // These five tell where the firmware stands, so a much quicker way to one is new again.
    variable,
    relation,  // one cell is below, at or above another
    pair,      // of two cells' values
    outline,   // of all of them, roughly
    state,     // of all of them
    // These only teach the search something.
    restless,
    written,  // an address of the EEPROM
    spent,    // a counter has been followed as far as any loop goes
  };

  Kind kind;
  std::uint32_t group;
  std::uint32_t detail;

  bool is_of_state() const { return kind >= Kind::variable && kind <= Kind::state; }
  bool is_lesson() const { return kind >= Kind::restless; }

  std::uint64_t number() const {
    return std::uint64_t{static_cast<std::uint8_t>(kind)} << 56 | std::uint64_t{group} << 32 |
           detail;
  }
  static Feature from(std::uint64_t number) {
    return {static_cast<Kind>(number >> 56), static_cast<std::uint32_t>(number >> 32 & 0xffffff),
            static_cast<std::uint32_t>(number)};
  }
};

// A value up to this is always told from its neighbours.
inline constexpr std::uint32_t largest_count = 40;
inline constexpr std::size_t most_landmarks = 8;

// A larger one is known only by its size.
std::uint32_t coarse(std::uint32_t value);

class Knowledge {
 public:
  explicit Knowledge(Board&& board);

  bool has(const Feature& feature) const { return seen_at_.contains(feature.number()); }
  // `at` is the time of the sighting, in milliseconds.
  bool is_new(const Feature& feature, std::uint64_t at) const;
  // Tells whether it was new.
  bool learn(const Feature& feature, std::uint64_t at);

  std::vector<bool> is_own;         // by flash word; all of them in an image without lines
  std::vector<bool> compares_text;  // likewise: strcmp and its kin
  std::vector<bool> executed;
  // Where those that take two strings start, and whether the second string is in flash.
  std::unordered_map<std::uint32_t, bool> text_comparers;
  // Likewise: the function that returns to this word of the firmware's own code, or 0.
  std::vector<std::uint32_t> returns_from;
  std::vector<Cell> cells;

 private:
  std::unordered_map<std::uint64_t, std::uint64_t> seen_at_;
};

}  // namespace avrhil::explore
