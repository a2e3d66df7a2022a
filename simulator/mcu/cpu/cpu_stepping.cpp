// The run loop for when a debugger or a step observer must see each instruction.
#include <algorithm>

#include "simulator/mcu/cpu/cpu.hpp"
#include "simulator/mcu/cpu/fast_forward/iteration.hpp"

namespace avrhil {

class Cpu::LapJudge final : public FastForward::Witness {
 public:
  explicit LapJudge(const Cpu& cpu) : cpu_(cpu) {}

  bool allows(const fast_forward::Iteration& lap) override {
    const auto agrees = [&](StepObserver* observer) { return observer->may_skip(lap.steps); };
    return (!cpu_.debug_ || cpu_.debug_->passes_over(lap)) &&
           std::ranges::all_of(cpu_.step_observers(), agrees);
  }

  void skipped(const fast_forward::Iteration& lap, std::int64_t times) override {
    for (StepObserver* observer : cpu_.step_observers()) {
      observer->skipped(lap.steps, static_cast<std::uint64_t>(times));
    }
  }

 private:
  const Cpu& cpu_;
};

std::span<StepObserver* const> Cpu::step_observers() const {
  return surroundings_.trace.is_replaying ? std::span<StepObserver* const>()
                                          : memory_.step_observers;
}

void Cpu::run_by_steps(std::uint64_t cycle_limit) {
  const bool is_debugged = debug_ && debug_->is_attached();
  const bool is_observed = !step_observers().empty();
  while (true) {
    const std::uint32_t address = avr_.pc;
    const std::uint64_t began = avr_.cycle;
    run_code(began + 1);
    // Some faults are met before their instruction has run.
    if (is_observed && avr_.cycle != began) {
      tell_of_step({core_.instruction_at(address), address}, began);
    }
    // The instruction may have set an alarm.
    cycle_limit = std::min(cycle_limit, core_.cycle_at(scheduler_.next()));
    if (core_.run_limit == 0 || avr_.cycle >= cycle_limit || (is_debugged && debug_->must_look())) {
      return;
    }
    Program::Step& done = program_.step_at(address);
    if (fast_forward_ && done.after == Program::After::loop_edge && avr_.pc <= address &&
        --done.patience < 0) {
      LapJudge judge(*this);
      core_.run_limit = cycle_limit;
      done.patience = fast_forward_->at_witnessed_loop_edge(address, judge);
      if (avr_.cycle >= core_.run_limit) {
        return;
      }
    }
    if (is_debugged) {
      debug_->note_next_accesses();
    }
  }
}

void Cpu::tell_of_step(CpuStep step, std::uint64_t began) {
  step.next = avr_.pc;
  step.cycles = static_cast<std::uint32_t>(avr_.cycle - began);
  step.stack_pointer = core_.stack_pointer();
  step.interrupts_are_on = core_.interrupts_are_on();
  for (StepObserver* observer : step_observers()) {
    observer->stepped(step, avr_.data);
  }
}

void Cpu::tell_of_idling(Cycles since) {
  for (StepObserver* observer : step_observers()) {
    observer->idled(static_cast<std::uint64_t>(core_.time() - since) >> core_.clock_shift());
  }
}

void Cpu::tell_of_reset() {
  for (StepObserver* observer : step_observers()) {
    observer->was_reset();
  }
}

}  // namespace avrhil
