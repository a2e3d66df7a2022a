#include "simulator/mcu/program.hpp"

#include <algorithm>

namespace avrhil {
namespace {

constexpr std::uint16_t longest_budget = 200;

}  // namespace

Program::Program(const Core& core, ChipMemory& memory, std::uint32_t entry)
    : core_(core),
      memory_(memory),
      entry_(entry),
      steps_(memory.flash.size() / 2),
      has_handler_(steps_.size()) {}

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
    case Op::sleep:
      return Action::sleep;
    case Op::wdr:
      return Action::restart_watchdog;
    case Op::spm:
      return Action::store_program;
    case Op::jmp:
      return instruction.k == address ? Action::jump_to_itself : Action::run;
    case Op::sbi:
    case Op::cbi: {
      const IoRegister* target = core_.io_register(instruction.k);
      return target != nullptr && target->strobe_bits != 0 ? Action::change_strobe_bit
                                                           : Action::run;
    }
    default:
      return Action::run;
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
  step.action = action_for(address);
  while (step.action == Action::run && step.budget < longest_budget) {
    const Instruction instruction = core_.instruction_at(address);
    const std::uint32_t next = address + instruction.bytes;
    if (instruction.may_jump() || step_at(address).after != After::nothing ||
        next != core_.wrap(next) || next == entry_ || !has_run(next) ||
        action_for(next) != Action::run) {
      break;
    }
    step.budget += instruction.cycles;
    address = next;
  }
}

void Program::forget() {
  std::fill(steps_.begin(), steps_.end(), Step{});
  has_handler_.assign(steps_.size(), false);
}

Program::After Program::after(std::uint32_t address, const Instruction& instruction) const {
  // Of several pushes in a row the last goes deepest.
  const bool is_last_push =
      instruction.op == Op::push && core_.instruction_at(address + 2).op != Op::push;
  if (is_last_push || instruction.is_call()) {
    return After::stack_grew;
  }
  // The compiler sets SPH and then SPL, and SP means nothing in between. Task switches set SPL
  // first.
  if (stores_to(address, R_SPL)) {
    const bool is_half_done = stores_to(address + 2, R_SPH) || stores_to(address + 4, R_SPH);
    return is_half_done ? After::nothing : After::stack_grew;
  }
  if (stores_to(address, R_SPH) &&
      (stores_to(address - 2, R_SPL) || stores_to(address - 4, R_SPL))) {
    return After::stack_switched;
  }
  const bool has_target = instruction.op == Op::jmp || instruction.is_branch();
  return has_target && instruction.k <= address ? After::loop_edge : After::nothing;
}

bool Program::stores_to(std::uint32_t address, std::uint32_t data_address) const {
  const Instruction instruction = core_.instruction_at(address);
  return instruction.op == Op::sts && instruction.k == data_address;
}

}  // namespace avrhil
