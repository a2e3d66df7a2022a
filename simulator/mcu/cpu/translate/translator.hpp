// Turns hot AVR code into host code, and runs it. The machine is left exactly as simavr would have
// left it.
#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "simulator/mcu/cpu/program.hpp"
#include "simulator/mcu/cpu/stack_guard.hpp"
#include "simulator/mcu/cpu/translate/frame.hpp"
#include "simulator/mcu/peripherals.hpp"

namespace avrhil {
namespace translate {
struct Block;
}

class Translator {
 public:
  Translator(Core& core, Program& program, const StackGuard& stack, const Peripherals& peripherals,
             ChipMemory& memory);
  ~Translator();

  // The run loop has come to this address. Whether there is host code for it by now.
  bool arrive(std::uint32_t address) {
    std::uint8_t& heat = heat_[address / 2];
    return heat == translated || (++heat == hot && translate_from(address));
  }
  // Runs from the program counter, to the core's run limit at the most. `last_address` is kept up
  // to date except after Exit::refused, where the next instruction has run before.
  translate::Exit run(std::uint32_t& last_address, std::uint64_t& interrupts_on_at,
                      std::uint64_t resting_until);
  // After a write to flash or a reset.
  void forget();
  // After a restore: drops what was made of code that has now never run, and all that is newer.
  void review();
  bool has_code_for(std::uint32_t address) const { return heat_[address / 2] == translated; }

 private:
  struct Cache;

  // Translating an instruction costs about as much as running it this often in simavr.
  static constexpr std::uint8_t hot = 160;
  static constexpr std::uint8_t translated = 255;

  bool translate_from(std::uint32_t address);
  std::vector<translate::Block> blocks_from(std::uint32_t address) const;
  void note_care();

  Core& core_;
  Program& program_;
  const StackGuard& stack_;
  const Peripherals& peripherals_;
  ChipMemory& memory_;
  std::vector<std::uint8_t> heat_;  // by flash word
  std::unique_ptr<Cache> cache_;    // made when the first code is hot
  bool is_usable_;                  // until the host denies executable memory
};

}  // namespace avrhil
