#include "simulator/mcu/cpu/cpu.hpp"

#include <algorithm>
#include <utility>

#include "simulator/mcu/chip_setup.hpp"

namespace avrhil {
namespace {

using Action = Program::Action;
using After = Program::After;

constexpr std::int32_t endless_patience = 1 << 30;

}  // namespace

Cpu::Cpu(Core& core, Peripherals& peripherals, const ChipFacts& chip, const Image& image,
         ChipMemory& memory, Surroundings& surroundings, Shortcuts shortcuts)
    : core_(core),
      avr_(core.avr()),
      peripherals_(peripherals),
      chip_(chip),
      image_(image),
      memory_(memory),
      surroundings_(surroundings),
      scheduler_(surroundings.scheduler),
      stack_(core, image, chip, memory),
      program_(core, memory, image, stack_.heap_top_pointer()),
      trail_(core, image, program_.entry()),
      unmodelled_(find_unmodelled(core, chip, image.entry != 0 || memory.setup->boot_section)),
      is_predictable_(peripherals.are_predictable()) {
  state_.looks_for_null_stores = has_c_start_up(image);
  avr_.reset_pc = core.wrap(memory.setup->start.value_or(program_.entry()) & ~1U);
  core.takes_shortcuts = shortcuts.fast_forward;
  core.watch_requests(peripherals.requested_interrupts);
  if (shortcuts.translate && is_predictable_) {
    translator_ = std::make_unique<Translator>(core, program_, stack_, peripherals, memory);
  }
  if (shortcuts.fast_forward && is_predictable_) {
    fast_forward_ = std::make_unique<FastForward>(core, peripherals, program_, stack_, memory,
                                                  scheduler_, shortcuts.translate);
  }
  keep_state();
}

void Cpu::keep_state() {
  kept_.add(state_, peripherals_.requested_interrupts, peripherals_.watchdog_has_bitten);
  stack_.keep_in(kept_);
  program_.keep_in(kept_);
  trail_.keep_in(kept_);
  for (Unmodelled& thing : unmodelled_) {
    kept_.add(thing.was_met);
  }
  kept_.add(after_restore([this] {
    review_shortcuts();
    if (debug_) {
      debug_->forget_stops();
    }
  }));
  // The states of simavr's own peripherals are out of reach.
  kept_.add(
      unkept_if([this] { return is_predictable_ ? std::nullopt : std::optional(chip_.name); }));
}

Cpu::~Cpu() = default;

void Cpu::reset(ResetCause cause) {
  const States::Making making(scheduler_.states, Section::peripherals);
  core_.catch_up();
  peripherals_.reset(cause);
  watch_for_unmodelled();
  watch_for_identity_reads();
  note_start();
  stack_.reset();
  // The trail must show the way that this run took into a hang, not an earlier run's.
  if (!trail_.is_empty()) {
    trail_.clear();
    program_.forget();
  }
  forget_shortcuts();
  state_.activity = state_.is_held ? CpuState::in_reset : CpuState::running;
  state_.would_wake = false;
  state_.expects_entry = true;
  tell_of_reset();
}

void Cpu::attach(Debugger* debugger) {
  if (!debug_) {
    debug_ = std::make_unique<DebugChecks>(core_, scheduler_.inputs);
  }
  debug_->attach(debugger);
}

void Cpu::jump_to(std::uint32_t address) {
  address = core_.wrap(address & ~1U);
  if (address != avr_.pc) {
    avr_.pc = address;
    state_.expects_entry = address == program_.entry();
    core_.catch_up();
    peripherals_.leave_sleep();
    state_.activity = CpuState::running;
  }
}

void Cpu::run_until(Cycles deadline) {
  const std::optional<Fault>& fault = surroundings_.diagnostics.fatal_fault();
  if (fault) {
    return;
  }
  deadline = std::min(deadline, never - 1);
  scheduler_.clear_stop();
  if (debug_) {
    debug_->begin_run();
  }
  // A stimulus may have set an alarm for the present.
  scheduler_.advance_to(scheduler_.now());
  // A debugger may have saved the board between the bite and the reset.
  if (is_reset_due()) {
    take_reset();
  }
  while (scheduler_.now() < deadline && !scheduler_.stop_requested()) {
    advance(deadline);
    if (is_reset_due()) {
      take_reset();
    } else if (debug_ && fault) {
      debug_->stop_at_fault();
    }
    if (debug_ && debug_->is_leaving()) {
      return;
    }
  }
  scheduler_.undo_leap();
}

void Cpu::reset_by_watchdog() {
  report_here(FaultKind::watchdog, "the watchdog timed out and reset the chip");
  if (debug_ && surroundings_.diagnostics.fatal_fault()) {
    debug_->stop_at_fault();
  }
  surroundings_.trace.record(scheduler_.now(), memory_.power_channel,
                             static_cast<std::uint32_t>(PowerEvent::watchdog_reset));
  reset(ResetCause::watchdog);
}

// Runs at least one instruction, enters an interrupt, or lets time pass; then rings what is due.
[[gnu::always_inline]] inline void Cpu::advance(Cycles deadline) {
  const bool is_debugged = debug_ && debug_->is_attached();
  if (is_debugged) {
    debug_->poll(scheduler_.now());
    if (debug_->is_leaving()) {
      return;
    }
  }
  const bool is_interrupt_due = peripherals_.requested_interrupts != 0 && core_.interrupts_are_on();
  if (state_.activity != CpuState::running && !is_interrupt_due) {
    const Cycles since = core_.time();
    idle(deadline);
    tell_of_idling(since);
    return;
  }
  if (is_interrupt_due &&
      (avr_.cycle != state_.interrupts_on_at || state_.activity != CpuState::running)) {
    const std::uint64_t began = avr_.cycle;
    enter_interrupt();
    if (!memory_.step_observers.empty()) {
      tell_of_step({{Op::nop}, state_.last_address, 0, 0, 0, false, true}, began);
    }
  } else {
    if (is_debugged) {
      debug_->before_instruction();
      if (debug_->is_leaving()) {
        return;
      }
      deadline = std::min(deadline, debug_->next_poll());
    }
    const std::uint64_t limit = is_interrupt_due || !is_predictable_
                                    ? avr_.cycle + 1
                                    : core_.cycle_at(std::min(deadline, scheduler_.next_urgent()));
    const bool by_steps =
        !memory_.step_observers.empty() || (is_debugged && debug_->needs_single_steps());
    if (avr_.cycle < state_.identity_shows_until) [[unlikely]] {
      step_in_identity_read(by_steps);
    } else if (by_steps) {
      run_by_steps(limit);
    } else {
      run_code(limit);
    }
  }
  core_.rethrow();
  if (avr_.state == cpu_Crashed) {
    report_stray_access();
  }
  scheduler_.advance_to(core_.time());
  if (is_debugged) {
    scheduler_.undo_leap();
  }
  if (!is_predictable_) {
    peripherals_.after_step();
  }
  if (state_.activity == CpuState::halted && is_finished()) {
    scheduler_.request_stop();
  }
  if (is_debugged && !surroundings_.diagnostics.fatal_fault()) {
    debug_->after_step();
  }
}

void Cpu::idle(Cycles deadline) {
  // With interrupts off, a request ends the sleep and its handler is not called.
  if (state_.activity == CpuState::sleeping && peripherals_.requested_interrupts != 0) {
    wake();
    scheduler_.advance_to(core_.time());
    return;
  }
  check_sleep();
  const bool was_finished = is_finished();
  const Cycles until = std::min(deadline, scheduler_.next());
  if (is_predictable_) {
    scheduler_.advance_to(until);
    core_.catch_up();
  } else {
    scheduler_.advance_to(until);
    avr_.cycle = core_.cycle_at(until);
    peripherals_.after_step();
  }
  if (!was_finished && is_finished()) {
    scheduler_.request_stop();
  }
}

void Cpu::forget_code() {
  program_.forget();
  forget_shortcuts();
}

void Cpu::forget_shortcuts() {
  if (fast_forward_) {
    fast_forward_->forget();
  }
  if (translator_) {
    translator_->forget();
  }
}

// After a restore, some may go through code that has now never run.
void Cpu::review_shortcuts() {
  if (core_.has_flash_ever_changed()) {
    return forget_shortcuts();
  }
  if (fast_forward_) {
    fast_forward_->review();
  }
  if (translator_) {
    translator_->review();
  }
}

void Cpu::run_code(std::uint64_t cycle_limit) {
  if (state_.flash_writes_seen != core_.flash_writes()) {
    state_.flash_writes_seen = core_.flash_writes();
    forget_code();
  }
  core_.run_limit = cycle_limit;
  const bool may_translate = translator_ && cycle_limit > avr_.cycle + 1;
  do {
    if (!may_translate || !translator_->arrive(avr_.pc) || !run_translated()) {
      run_stretch();
    }
  } while (avr_.cycle < core_.run_limit);
}

// False when it has stopped at an instruction that simavr must run now.
inline bool Cpu::run_translated() {
  const translate::Exit exit = translator_->run(state_.last_address, state_.interrupts_on_at,
                                                fast_forward_ ? fast_forward_->resting_until() : 0);
  if (exit == translate::Exit::loop_edge) {
    look_at_loop(state_.last_address);
  }
  return exit != translate::Exit::refused || avr_.cycle >= core_.run_limit;
}

[[gnu::always_inline]] inline void Cpu::run_stretch() {
  avr_t& avr = avr_;
  const Program::Step& step = program_.step_at(avr.pc);
  std::uint32_t next = 0;
  if (step.action == Action::run ||
      (step.action == Action::run_if_pointer_is_set &&
       (avr.data[step.pointer + 1] != 0 || avr.data[step.pointer] > register_file_bytes)))
      [[likely]] {
    avr.run_cycle_count = std::min<std::uint64_t>(step.budget, core_.run_limit - avr.cycle);
    next = avr_run_one(&avr);
  } else {
    next = run_special(step.action);
  }
  // simavr leaves `pc` on the last instruction that it ran.
  const std::uint32_t last = std::exchange(avr.pc, core_.wrap(next));
  state_.last_address = last;
  if (avr.interrupt_state != 0 || avr.state != cpu_Running) [[unlikely]] {
    if (std::exchange(avr.interrupt_state, 0) < 0) {
      state_.interrupts_on_at = avr.cycle;
    }
    if (peripherals_.requested_interrupts != 0 || avr.state != cpu_Running) {
      core_.run_limit = 0;
    }
  }
  Program::Step& done = program_.step_at(last);
  if (done.after == After::loop_edge) {
    if (avr.pc <= last && --done.patience < 0) [[unlikely]] {
      look_at_loop(last);
    }
  } else if (done.after != After::nothing) {
    after_instruction(done.after);
  }
}

void Cpu::look_at_loop(std::uint32_t edge) {
  std::int32_t& patience = program_.step_at(edge).patience;
  if (!fast_forward_) {
    patience = endless_patience;
  } else {
    const bool is_translated = translator_ && translator_->has_code_for(avr_.pc);
    patience = avr_.cycle < core_.run_limit ? fast_forward_->at_loop_edge(edge, is_translated) : 0;
  }
}

inline void Cpu::after_instruction(After after) {
  if (after == After::stack_was_set) [[unlikely]] {
    state_.lacks_stack_pointer = false;
    stack_.note_new_pointer();
  } else if (after == After::heap_moved) [[unlikely]] {
    stack_.note_heap();
  }
  if (!stack_.is_settled(core_.stack_pointer())) [[unlikely]] {
    check_stack();
  }
}

// Each case leaves `pc` on the instruction, and returns the address of the next.
std::uint32_t Cpu::run_special(Action action) {
  const std::uint32_t address = avr_.pc;
  switch (action) {
    case Action::first_visit:
      program_.note_first_visit(address);
      trail_.note_arrival(address, state_.last_address);
      return run_special(address == program_.entry() ? Action::entry
                                                     : program_.action_for(address));
    case Action::second_visit:
      program_.note_second_visit(address);
      return run_special(program_.step_at(address).action);
    case Action::entry:
      note_entry();
      return surroundings_.diagnostics.fatal_fault() ? address
                                                     : run_special(program_.action_for(address));
    case Action::run:
      return run_alone();
    case Action::run_if_pointer_is_set:
    case Action::store:
      check_store();
      return run_alone();
    case Action::abort: {
      report_abort();
      // An abort() may be nothing but an empty loop.
      const Instruction first = core_.instruction_at(address);
      const bool spins = first.op == Op::jmp && first.k == address;
      return run_special(spins ? Action::jump_to_itself : Action::run);
    }
    case Action::skip_over_word_arithmetic: {
      const bool has_skipped = run_alone() != address + 2;
      avr_.cycle -= has_skipped ? 1 : 0;
      return address + (has_skipped ? 4 : 2);
    }
    case Action::change_strobe_bit: {
      const Instruction instruction = core_.instruction_at(address);
      scheduler_.advance_to(core_.time());
      const unsigned kept = core_.peek(instruction.k) & ~(1U << instruction.bit) &
                            ~core_.io_register(instruction.k)->strobe_bits;
      core_.poke(instruction.k, kept | (instruction.op == Op::sbi ? 1U << instruction.bit : 0));
      return pass_over(instruction.cycles);
    }
    case Action::jump_to_itself:
      if (!core_.interrupts_are_on()) {
        state_.activity = CpuState::halted;
        core_.run_limit = 0;
      }
      return run_alone();
    case Action::sleep:
      scheduler_.advance_to(core_.time());
      scheduler_.undo_leap();
      if (peripherals_.enter_sleep()) {
        const bool goes_on = core_.interrupts_are_on() || !is_dead_end(core_, address + 2);
        const bool can_end = core_.interrupts_are_on() || peripherals_.could_wake();
        state_.activity = goes_on && can_end ? CpuState::sleeping : CpuState::halted;
        state_.would_wake = goes_on && !can_end;
      }
      core_.run_limit = 0;
      return pass_over(1);
    case Action::restart_watchdog:
      peripherals_.restart_watchdog(core_.time());
      return pass_over(1);
    case Action::store_program:
      scheduler_.advance_to(core_.time());
      peripherals_.store_program();
      core_.run_limit = 0;
      return pass_over(1);
    case Action::refuse:
      break;
  }
  return refuse();
}

std::uint32_t Cpu::run_alone() {
  avr_.run_cycle_count = 1;
  return avr_run_one(&avr_);
}

std::uint32_t Cpu::pass_over(std::uint64_t cycles) {
  avr_.cycle += cycles;
  return avr_.pc + 2;
}

void Cpu::wake() {
  if (std::exchange(state_.activity, CpuState::running) == CpuState::sleeping) {
    peripherals_.leave_sleep();
    core_.stall(response_cycles());
  }
}

void Cpu::enter_interrupt() {
  wake();
  const int vector = peripherals_.take_interrupt();
  if (debug_) {
    debug_->before_interrupt();
  }
  if (!program_.has_run(avr_.pc)) {
    trail_.note_arrival(avr_.pc, state_.last_address);
  }
  state_.last_address = avr_.pc;
  core_.push_return_address();
  avr_.sreg[S_I] = 0;
  const std::uint32_t table = peripherals_.vectors_are_in_boot_section()
                                  ? memory_.setup->boot_section.value_or(program_.entry())
                                  : 0;
  avr_.pc = core_.wrap(table + static_cast<std::uint32_t>(vector) * avr_.vector_size);
  core_.stall(response_cycles());
  if (!program_.has_run(avr_.pc)) {
    trail_.note_interrupt(avr_.pc, vector);
  }

  state_.is_entering_interrupt = true;
  after_instruction(After::stack_grew);
  if (program_.leads_to_entry(avr_.pc)) {
    report_missing_handler(vector);
  }
  state_.is_entering_interrupt = false;
}

}  // namespace avrhil
