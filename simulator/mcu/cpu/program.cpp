#include "simulator/mcu/cpu/program.hpp"

#include <algorithm>

#include "simulator/support/pages.hpp"

namespace avrhil {
namespace {

constexpr std::uint8_t longest_budget = 200;
constexpr int longest_frame_setup = 24;  // instructions

// A bit for the low register of each pair that the instruction may change.
std::uint32_t pairs_changed(const Instruction& instruction) {
  if (instruction.op == Op::st) {
    // A pointer that counts up gets no nearer to null.
    return instruction.step < 0 ? 1U << instruction.r : 0;
  }
  return 1U << (instruction.d & ~1U) | (instruction.step != 0 ? 1U << instruction.r : 0);
}

}  // namespace

Program::Program(const Core& core, ChipMemory& memory, const Image& image,
                 std::uint32_t heap_top_pointer)
    : core_(core),
      memory_(memory),
      entry_(core.wrap(image.entry & ~1U)),
      abort_address_(image.abort_address),
      heap_top_pointer_(heap_top_pointer),
      steps_(memory.flash.size() / 2),
      has_handler_(steps_.size()) {}

bool Program::bears_out(std::span<const Premise> premises) const {
  return std::ranges::all_of(premises, [this](const Premise& premise) {
    return has_run(premise.address) && after_running(premise.address) == premise.after;
  });
}

bool Program::leads_to_entry(std::uint32_t vector_address) {
  if (has_handler_[vector_address / 2]) {
    return false;
  }
  std::uint32_t address = vector_address;
  for (int hop = 0; hop < 2 && address != entry_; ++hop) {
    const Instruction instruction = core_.instruction_at(address);
    address = instruction.op == Op::jmp ? instruction.k : address;
  }
  has_handler_[vector_address / 2] = address != entry_;
  return address == entry_;
}

Program::Action Program::action_for(std::uint32_t address) const {
  const Instruction instruction = core_.instruction_at(address);
  if (instruction.is_skip()) {
    // simavr takes an ADIW or SBIW whose constant ends in C to F for a four-byte instruction.
    const bool is_misread = (core_.flash_word(address + 2) & 0xfe0c) == 0x960c;
    return is_misread ? Action::skip_over_word_arithmetic : Action::run;
  }
  switch (instruction.op) {
    case Op::invalid:
      return Action::refuse;
    case Op::st:
      return Action::store;
    case Op::sts:
      return instruction.k < register_file_bytes ? Action::store : Action::run;
    case Op::sleep:
      return Action::sleep;
    case Op::wdr:
      return Action::restart_watchdog;
    case Op::spm:
      return Action::store_program;
    case Op::jmp:
      if (is_abort(address)) {
        return Action::abort;
      }
      return instruction.k == address ? Action::jump_to_itself : Action::run;
    case Op::sbi:
    case Op::cbi: {
      const IoRegister* target = core_.io_register(instruction.k);
      return target != nullptr && target->strobe_bits != 0 ? Action::change_strobe_bit
                                                           : Action::run;
    }
    default:
      return is_abort(address) ? Action::abort : Action::run;
  }
}

void Program::note_first_visit(std::uint32_t address) {
  memory_.executed[address / 2] = true;
  step_at(address) = {.action = address == entry_ ? Action::entry : Action::second_visit,
                      .after = after(address, core_.instruction_at(address))};
}

// Every instruction runs alone the first time, which is what makes coverage exact.
void Program::note_second_visit(std::uint32_t address) {
  Step& step = step_at(address);
  std::uint32_t changed = 0;
  // One look at a pointer, before the stretch, serves every store through it until it changes.
  const auto takes_in = [&](std::uint32_t at) {
    const Action action = action_for(at);
    const Instruction store = core_.instruction_at(at);
    if (action == Action::store && store.op == Op::st && (changed >> store.r & 1) == 0 &&
        (step.pointer == 0 || step.pointer == store.r)) {
      step.pointer = store.r;
      return true;
    }
    return action == Action::run;
  };
  if (!takes_in(address)) {
    step.action = action_for(address);
    return;
  }
  while (step.budget < longest_budget) {
    const Instruction instruction = core_.instruction_at(address);
    const std::uint32_t next = address + instruction.bytes;
    changed |= pairs_changed(instruction);
    if (instruction.may_jump() || step_at(address).after != After::nothing ||
        next != core_.wrap(next) || next == entry_ || !has_run(next) || !takes_in(next)) {
      break;
    }
    step.budget += instruction.cycles;
    address = next;
  }
  step.action = step.pointer != 0 ? Action::run_if_pointer_is_set : Action::run;
}

void Program::forget() {
  std::fill(steps_.begin(), steps_.end(), Step{});
  has_handler_.assign(steps_.size(), false);
}

void Program::keep_in(Kept& kept) {
  kept.add(in_pages(std::as_writable_bytes(std::span<Step>(steps_))), abort_address_,
           heap_top_pointer_, after_restore([this] { has_handler_.assign(steps_.size(), false); }));
}

Program::After Program::after(std::uint32_t address, const Instruction& instruction) const {
  // Of several pushes in a row the last goes deepest.
  const bool is_last_push =
      instruction.op == Op::push && core_.instruction_at(address + 2).op != Op::push;
  if (is_last_push || instruction.is_call()) {
    return After::stack_grew;
  }
  // The compiler sets SPH and then SPL, and SP means nothing in between. Task switches often set
  // SPL first.
  if (stores_to(address, R_SPL)) {
    if (stores_to(address + 2, R_SPH) || stores_to(address + 4, R_SPH)) {
      return After::nothing;
    }
    return makes_frame(address) ? After::stack_grew : After::stack_was_set;
  }
  if (stores_to(address, R_SPH) &&
      (stores_to(address - 2, R_SPL) || stores_to(address - 4, R_SPL))) {
    return After::stack_was_set;
  }
  const auto moves_heap = [this](std::uint32_t at) {
    return heap_top_pointer_ != 0 &&
           (stores_to(at, heap_top_pointer_) || stores_to(at, heap_top_pointer_ + 1));
  };
  if (moves_heap(address) && !moves_heap(address + instruction.bytes)) {
    return After::heap_moved;
  }
  const bool has_target = instruction.op == Op::jmp || instruction.is_branch();
  return has_target && instruction.k <= address ? After::loop_edge : After::nothing;
}

// avr-libc's abort() is "ldi r24, 1; ldi r25, 0; cli; jmp _exit". The compiler makes nothing like
// it of exit(1), which it always calls.
bool Program::is_abort(std::uint32_t address) const {
  return address == abort_address_ ||
         (core_.flash_word(address) == 0xe081 && core_.flash_word(address + 2) == 0xe090 &&
          core_.flash_word(address + 4) == 0x94f8 &&
          core_.instruction_at(address + 6).op == Op::jmp);
}

// Whether the value that goes into SPL here was worked out from SPL, just before. That is how the
// compiler makes room for local variables, however much; any other value can be another stack.
bool Program::makes_frame(std::uint32_t address) const {
  unsigned held_in = core_.instruction_at(address).d;
  for (int count = 0; count < longest_frame_setup; ++count) {
    address = core_.wrap(address - (has_run(core_.wrap(address - 2)) ? 2 : 4));
    const Instruction before = core_.instruction_at(address);
    const Op op = before.op;
    if (!has_run(address) || op == Op::jmp || before.is_return()) {
      return false;
    }
    if (op == Op::movw && before.d == (held_in & ~1U)) {
      held_in = before.r + (held_in & 1);
    } else if (op == Op::mov && before.d == held_in) {
      held_in = before.r;
    } else if (before.d == held_in &&
               (op == Op::lds || op == Op::ld || op == Op::ldi || op == Op::pop)) {
      return op == Op::lds && before.k == R_SPL;
    }
  }
  return false;
}

bool Program::stores_to(std::uint32_t address, std::uint32_t data_address) const {
  const Instruction instruction = core_.instruction_at(address);
  return instruction.op == Op::sts && instruction.k == data_address;
}

}  // namespace avrhil
