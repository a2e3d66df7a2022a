// The run loop: instructions, interrupts, sleep and resets, and the faults met on the way.
#pragma once

#include <memory>

#include "simulator/mcu/core.hpp"
#include "simulator/mcu/debug_checks.hpp"
#include "simulator/mcu/fast_forward/fast_forward.hpp"
#include "simulator/mcu/peripherals.hpp"
#include "simulator/mcu/program.hpp"
#include "simulator/mcu/stack_guard.hpp"

namespace avrhil {

class Cpu {
 public:
  Cpu(Core& core, Peripherals& peripherals, const ChipFacts& chip, const Image& image,
      ChipMemory& memory, Surroundings& surroundings, bool fast_forward);
  ~Cpu();

  void run_until(Cycles deadline);
  void reset(ResetCause cause);
  void attach(Debugger* debugger);
  void jump_to(std::uint32_t address);

  CpuState state() const { return state_; }
  bool is_finished() const { return state_ == CpuState::halted && !peripherals_.is_busy(); }

 private:
  void advance(Cycles deadline);
  void idle(Cycles deadline);
  void run_code(std::uint64_t cycle_limit);
  std::uint32_t run_special(Program::Action action);
  std::uint32_t run_alone();
  std::uint32_t pass_over(std::uint64_t cycles);
  std::uint32_t refuse();
  void note_entry();
  void enter_interrupt();
  void check_stack(std::uint32_t instruction_address);
  void report_missing_handler(int vector);
  void report_stray_access();
  void report(FaultKind kind, std::uint32_t address, std::string message);

  Core& core_;
  avr_t& avr_;
  Peripherals& peripherals_;
  const Image& image_;
  ChipMemory& memory_;
  Surroundings& surroundings_;
  Scheduler& scheduler_;
  Program program_;
  StackGuard stack_;
  std::unique_ptr<FastForward> fast_forward_;
  std::unique_ptr<DebugChecks> debug_;
  const bool is_predictable_;
  CpuState state_ = CpuState::running;
  std::uint32_t last_address_ = 0;
  std::uint64_t flash_writes_seen_ = 0;
  // The cycle at which I was last set: one more instruction runs before any interrupt.
  std::uint64_t interrupts_on_at_ = 0;
  // The next arrival at the entry point comes from a reset, or from a fault already reported.
  bool expects_entry_ = true;
};

}  // namespace avrhil
