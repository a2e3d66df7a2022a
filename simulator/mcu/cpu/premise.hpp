// What a shortcut relies on for each instruction in it: that it has run, and what must follow it.
#pragma once

#include <cstdint>

namespace avrhil {

enum class AfterInstruction : std::uint8_t {
  nothing,
  stack_grew,
  stack_was_set,
  heap_moved,
  loop_edge,
};

struct Premise {
  std::uint32_t address;
  AfterInstruction after;
};

}  // namespace avrhil
