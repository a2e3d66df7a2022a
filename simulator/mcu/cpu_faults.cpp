// The faults that the run loop meets, put into words.
#include <fmt/core.h>

#include <utility>

#include "simulator/mcu/cpu.hpp"

namespace avrhil {
namespace {

constexpr std::uint16_t erased_word = 0xffff;

}  // namespace

void Cpu::report_missing_handler(int vector) {
  report(FaultKind::interrupt, last_address_,
         fmt::format("the interrupt {} is enabled but has no handler, so the program restarts",
                     peripherals_.interrupt_name(vector)));
  expects_entry_ = true;
}

std::uint32_t Cpu::refuse() {
  const std::uint32_t address = avr_.pc;
  const std::uint16_t word = core_.flash_word(address);
  if (word != erased_word) {
    report(FaultKind::opcode, address,
           fmt::format("0x{:04x} is no instruction of this chip", word));
  } else if (last_address_ == address || core_.flash_word(last_address_) != erased_word) {
    report(FaultKind::opcode, last_address_,
           fmt::format("the program went into erased flash, at 0x{:04x}", address));
    // The chip runs through erased flash, and round to the start.
    expects_entry_ = true;
  }
  return surroundings_.diagnostics.fatal_fault() ? address : pass_over(1);
}

void Cpu::note_entry() {
  if (!std::exchange(expects_entry_, false)) {
    const bool by_return = core_.instruction_at(last_address_).is_return();
    report(FaultKind::restart, last_address_,
           by_return ? "the program returned to address 0 and restarted: something overwrote the "
                       "return address on the stack"
                     : "the program jumped to address 0 and restarted, as a call through a null "
                       "pointer does");
    expects_entry_ = surroundings_.diagnostics.fatal_fault().has_value();
  }
}

void Cpu::report_stray_access() {
  avr_.state = cpu_Running;
  const StrayAccess& access = core_.stray_access();
  if (access.address > avr_.ramend) {
    core_.data(access.address) = 0;
  }
  report(FaultKind::memory, last_address_,
         fmt::format("the program {} address 0x{:04x}, outside RAM, which ends at 0x{:04x}",
                     access.is_write ? "wrote to" : "read", access.address, avr_.ramend));
}

void Cpu::report(FaultKind kind, std::uint32_t address, std::string message) {
  scheduler_.advance_to(core_.time());
  surroundings_.diagnostics.report(kind, address, std::move(message));
  core_.run_limit = 0;
}

}  // namespace avrhil
