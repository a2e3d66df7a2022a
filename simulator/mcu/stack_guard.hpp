// Measures the stack, and reports when it grows into the variables or the heap.
#pragma once

#include <cstdint>

#include "simulator/mcu/core.hpp"
#include "simulator/mcu/ram_map.hpp"

namespace avrhil {

class StackGuard {
 public:
  StackGuard(const Core& core, const Image& image, const ChipFacts& chip, ChipMemory& memory,
             Diagnostics& diagnostics);

  // Whether check() would have nothing to say of this stack pointer.
  bool is_settled(std::uint32_t stack_pointer) const {
    return stack_pointer >= lowest_ &&
           (map_.heap_top_pointer == 0 || has_reported_ || stack_pointer + 1 >= floor());
  }
  void check(std::uint32_t instruction_address);
  // A task switch has moved SP. Task stacks lie among the variables, so there the guard retires.
  void note_switch();
  void reset();
  std::uint32_t heap_top_pointer() const { return map_.heap_top_pointer; }

 private:
  std::uint32_t floor() const;

  const Core& core_;
  const Image& image_;
  ChipMemory& memory_;
  Diagnostics& diagnostics_;
  RamMap map_;
  std::uint32_t ram_start_;
  std::uint32_t lowest_ = 0;
  bool has_reported_ = false;
};

}  // namespace avrhil
