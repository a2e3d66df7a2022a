#include "simulator/mcu/stack_guard.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace avrhil {

StackGuard::StackGuard(const Core& core, const Image& image, const ChipFacts& chip,
                       ChipMemory& memory, Diagnostics& diagnostics)
    : core_(core),
      image_(image),
      memory_(memory),
      diagnostics_(diagnostics),
      map_(map_ram(image, chip)),
      ram_start_(chip.ram_start) {}

void StackGuard::reset() {
  lowest_ = core_.avr().ramend;
  has_reported_ = false;
}

std::uint32_t StackGuard::floor() const {
  const std::uint32_t heap_top =
      map_.heap_top_pointer != 0 ? core_.data_word(map_.heap_top_pointer) : 0;
  return heap_top <= core_.avr().ramend ? std::max(map_.variables_end, heap_top)
                                        : map_.variables_end;
}

void StackGuard::check(std::uint32_t instruction_address) {
  const std::uint32_t ram_end = core_.avr().ramend;
  lowest_ = std::min<std::uint32_t>(lowest_, core_.stack_pointer());
  if (core_.stack_pointer() == lowest_) {
    memory_.peak_stack_bytes = std::max(memory_.peak_stack_bytes, ram_end - lowest_);
  }

  const std::uint32_t newest = core_.stack_pointer() + 1U;
  if (has_reported_ || newest >= floor()) {
    return;
  }
  has_reported_ = true;
  std::string victim = floor() > map_.variables_end ? "the heap"
                       : floor() > ram_start_       ? "the variables"
                                                    : "the I/O registers";
  for (const Variable& variable : image_.variables) {
    if (variable.size > 0 && variable.address + variable.size == floor()) {
      victim += fmt::format(", starting with \"{}\"", variable.name);
      break;
    }
  }
  diagnostics_.report(
      FaultKind::stack, instruction_address,
      fmt::format("the stack grew to {} bytes and ran into {}", ram_end + 1 - newest, victim));
}

void StackGuard::note_switch() {
  if (core_.stack_pointer() + 1U < floor()) {
    lowest_ = 0;
    has_reported_ = true;
  }
}

}  // namespace avrhil
