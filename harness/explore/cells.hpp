// The numbers that make up a firmware's state: its variables, member by member, its outputs, and
// the room that it takes on the stack and in the heap.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "simulator/board/board.hpp"

namespace avrhil::explore {

struct Cell {
  enum class Role : std::uint8_t {
    single,
    saved,    // one of the first bytes of the EEPROM to be written, whose address is learnt
    output,   // a pin with an LED or a relay on it, or that the board names
    element,  // of a short array
    bulk,     // of a text, or a long array
    nesting,  // how often one function has been entered again before it has returned
    heap,     // at its peak
    stack,    // likewise
  };

  Role role;
  std::uint32_t address = 0;
  std::uint32_t size = 2;
  std::string pin;

  // What the search has learnt.
  bool is_restless = false;  // it keeps changing while nothing is done, or counts letters
  int values_seen = 0;
  std::vector<std::uint32_t> landmarks;  // its first large values, which may be pointers or codes

  bool stands_alone() const { return role <= Role::saved; }
  // It measures something that runs out.
  bool is_gauge() const { return role >= Role::nesting; }
  // It helps to tell one state from another. A large value of four bytes is mostly a time.
  bool is_telling() const {
    return (role <= Role::element || role == Role::nesting) && !is_restless &&
           (size <= 2 || landmarks.empty());
  }
};

inline constexpr std::uint32_t no_address = UINT32_MAX;
inline constexpr std::size_t most_cells = 1024;

std::vector<Cell> cells_of(Board& board);

}  // namespace avrhil::explore
