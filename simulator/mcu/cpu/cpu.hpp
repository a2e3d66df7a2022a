// The run loop: instructions, interrupts, sleep and resets, and the faults met on the way.
#pragma once

#include <memory>
#include <span>

#include "simulator/mcu/cpu/call_trail.hpp"
#include "simulator/mcu/cpu/core.hpp"
#include "simulator/mcu/cpu/debug_checks.hpp"
#include "simulator/mcu/cpu/fast_forward/fast_forward.hpp"
#include "simulator/mcu/cpu/program.hpp"
#include "simulator/mcu/cpu/stack_guard.hpp"
#include "simulator/mcu/cpu/translate/translator.hpp"
#include "simulator/mcu/peripherals.hpp"
#include "simulator/mcu/peripherals/unmodelled.hpp"
#include "simulator/mcu/step_observer.hpp"

namespace avrhil {

class Cpu {
 public:
  Cpu(Core& core, Peripherals& peripherals, const ChipFacts& chip, const Image& image,
      ChipMemory& memory, Surroundings& surroundings, Shortcuts shortcuts);
  ~Cpu();

  void run_until(Cycles deadline);
  void reset(ResetCause cause);
  void hold_in_reset(bool is_held);
  void attach(Debugger* debugger);
  void jump_to(std::uint32_t address);

  CpuState state() const { return state_.activity; }
  bool is_finished() const {
    return state_.activity == CpuState::halted && !peripherals_.is_busy();
  }
  bool has_aborted() const {
    return state_.activity == CpuState::halted && !state_.abort_frames.empty();
  }
  std::vector<CallFrame> frames();

 private:
  void advance(Cycles deadline);
  void idle(Cycles deadline);
  void run_code(std::uint64_t cycle_limit);
  void run_stretch();
  bool run_translated();
  void look_at_loop(std::uint32_t edge);
  std::uint32_t run_special(Program::Action action);
  std::uint32_t run_alone();
  std::uint32_t pass_over(std::uint64_t cycles);
  std::uint32_t refuse();
  void note_entry();
  std::uint64_t response_cycles() const { return 2U + avr_.address_size; }
  void wake();
  void enter_interrupt();
  void after_instruction(Program::After after);
  void check_stack();
  void check_store();
  void check_sleep();
  void watch_for_unmodelled();
  void report_abort();
  void report_missing_handler(int vector);
  void report_stray_access();
  // Each blames its own instruction: the one at `pc`, or the one at `last_address`.
  void report_here(FaultKind kind, std::string message);
  void report_last(FaultKind kind, std::string message);
  std::vector<CallFrame> last_frames();
  void warn(std::string message);
  void forget_code();
  void forget_shortcuts();
  void review_shortcuts();
  void keep_state();
  void reset_by_watchdog();
  // In cpu_stepping.cpp.
  class LapJudge;
  std::span<StepObserver* const> step_observers() const;
  void run_by_steps(std::uint64_t cycle_limit);
  void tell_of_step(CpuStep step, std::uint64_t began);
  void tell_of_idling(Cycles since);
  void tell_of_reset();
  // In cpu_start.cpp.
  bool is_reset_due() const { return peripherals_.watchdog_has_bitten || state_.is_reset_due; }
  void take_reset();
  void note_start();
  bool comes_from_bootloader();
  void watch_for_identity_reads();
  void step_in_identity_read(bool by_steps);

  Core& core_;
  avr_t& avr_;
  Peripherals& peripherals_;
  const ChipFacts& chip_;
  const Image& image_;
  ChipMemory& memory_;
  Surroundings& surroundings_;
  Scheduler& scheduler_;
  StackGuard stack_;
  Program program_;
  CallTrail trail_;
  std::vector<Unmodelled> unmodelled_;
  std::unique_ptr<FastForward> fast_forward_;
  std::unique_ptr<Translator> translator_;
  std::unique_ptr<DebugChecks> debug_;
  const bool is_predictable_;
  struct State {
    CpuState activity = CpuState::running;
    // Of the instruction that ran last or, on the way into a handler, of the one interrupted.
    std::uint32_t last_address = 0;
    bool is_entering_interrupt = false;
    std::vector<CallFrame> abort_frames;
    bool looks_for_null_stores = false;
    bool would_wake = false;  // asleep with interrupts off, and with work to do afterwards
    std::uint64_t flash_writes_seen = 0;
    // The cycle at which I was last set: one more instruction runs before any interrupt.
    std::uint64_t interrupts_on_at = 0;
    // The next arrival at the entry point comes from a reset, or from a fault already reported.
    bool expects_entry = true;
    bool is_held = false;              // by the RESET pin
    bool is_reset_due = false;         // that pin has moved
    bool lacks_stack_pointer = false;  // on the chip it would still be 0
    std::uint32_t peak_stack_at_reset = 0;
    // Up to this CPU cycle, LPM gives the signature or the fuses.
    std::uint64_t identity_shows_until = 0;
    std::uint8_t identity_command = 0;
  };
  State state_;
  Kept kept_{scheduler_.states};
};

}  // namespace avrhil
