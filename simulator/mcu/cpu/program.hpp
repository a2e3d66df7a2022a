// What the run loop must do at each address, worked out when the firmware first gets there.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "simulator/mcu/cpu/core.hpp"
#include "simulator/mcu/cpu/premise.hpp"
#include "simulator/support/zeroed_array.hpp"

namespace avrhil {

class Program {
 public:
  enum class Action : std::uint8_t {
    first_visit,
    second_visit,
    run,                    // simavr gets it right
    run_if_pointer_is_set,  // the same, for a stretch with stores through `pointer`
    store,                  // which may be through a null pointer
    abort,
    entry,
    skip_over_word_arithmetic,
    change_strobe_bit,
    jump_to_itself,
    sleep,
    restart_watchdog,
    store_program,
    refuse,
  };

  using After = AfterInstruction;

  struct Step {
    Action action = Action::first_visit;
    After after = After::nothing;
    // simavr may go on from here for this many cycles without meeting anything but `run`.
    std::uint8_t budget = 1;
    std::uint8_t pointer = 0;  // its low register
    // On a loop edge: how many more times it is taken before fast-forward has a look.
    std::int32_t patience = 0;
  };

  Program(const Core& core, ChipMemory& memory, const Image& image, std::uint32_t heap_top_pointer);

  Step& step_at(std::uint32_t address) { return steps_[address / 2]; }
  bool has_run(std::uint32_t address) const {
    return steps_[address / 2].action != Action::first_visit;
  }
  After after_running(std::uint32_t address) const { return steps_[address / 2].after; }
  Premise premise_at(std::uint32_t address) const { return {address, after_running(address)}; }
  // A restore may go back to a time before they held.
  bool bears_out(std::span<const Premise> premises) const;
  std::uint32_t entry() const { return entry_; }

  // Whether a vector holds avr-libc's stand-in for a missing handler: jumps to the entry point.
  bool leads_to_entry(std::uint32_t vector_address);

  // What this one instruction needs.
  Action action_for(std::uint32_t address) const;
  void note_first_visit(std::uint32_t address);
  void note_second_visit(std::uint32_t address);
  // After a write to flash, and after a reset.
  void forget();
  // A bootloader has replaced the program.
  void take_image(const Image& image, std::uint32_t heap_top_pointer) {
    abort_address_ = image.abort_address;
    heap_top_pointer_ = heap_top_pointer;
  }
  void keep_in(Kept& kept);

 private:
  After after(std::uint32_t address, const Instruction& instruction) const;
  bool is_abort(std::uint32_t address) const;
  bool makes_frame(std::uint32_t address) const;
  bool stores_to(std::uint32_t address, std::uint32_t data_address) const;

  const Core& core_;
  ChipMemory& memory_;
  std::uint32_t entry_;
  std::optional<std::uint32_t> abort_address_;
  std::uint32_t heap_top_pointer_;
  ZeroedArray<Step> steps_;
  std::vector<bool> has_handler_;  // by flash word
};

}  // namespace avrhil
