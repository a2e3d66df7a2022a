#include "simulator/mcu/cpu/translate/x86_64/emitter.hpp"

#include <utility>

namespace avrhil::translate {
namespace {

struct Home {
  unsigned avr_register;
  int host_register;
  bool survives_calls;
};

// Arguments, results and Z, by avr-gcc's conventions.
constexpr auto homes = std::to_array<Home>({
    {18, Xbyak::Operand::RSI, false},
    {19, Xbyak::Operand::RDI, false},
    {20, Xbyak::Operand::R8, false},
    {21, Xbyak::Operand::R9, false},
    {22, Xbyak::Operand::R10, false},
    {23, Xbyak::Operand::R11, false},
    {24, Xbyak::Operand::R12, true},
    {25, Xbyak::Operand::RDX, false},
    {30, Xbyak::Operand::R13, true},
    {31, Xbyak::Operand::R14, true},
});

std::uint64_t bits_of(const void* pointer) {
  return reinterpret_cast<std::uintptr_t>(pointer);
}

}  // namespace

std::size_t write_routines(std::span<std::uint8_t> room, const Target& target) {
  return Emitter(room, target).write_routines();
}

std::size_t write_blocks(std::span<std::uint8_t> room, const Target& target,
                         std::span<const Block> blocks) {
  return Emitter(room, target).write_blocks(blocks);
}

Emitter::Emitter(std::span<std::uint8_t> room, const Target& target)
    : CodeGenerator(room.size(), room.data()), target_(target), avr_(target.core.avr()) {
  setDefaultJmpNEAR(true);
  in_memory_.reserve(registers_.size());
  for (unsigned number = 0; number < registers_.size(); ++number) {
    registers_[number] = &in_memory_.emplace_back(cell(number));
  }
  in_host_.reserve(homes.size());
  for (const Home& home : homes) {
    registers_[home.avr_register] = &in_host_.emplace_back(Xbyak::Reg64(home.host_register).cvt8());
  }
}

void Emitter::store_registers() {
  for (const Home& home : homes) {
    mov(cell(home.avr_register), reg(home.avr_register));
  }
  mov(qword[rbp + offsetof(Frame, left)], r15);
}

void Emitter::load_registers(bool only_those_that_calls_change) {
  for (const Home& home : homes) {
    if (!only_those_that_calls_change || !home.survives_calls) {
      movzx(Xbyak::Reg32(home.host_register), cell(home.avr_register));
    }
  }
  mov(r15, qword[rbp + offsetof(Frame, left)]);
}

std::size_t Emitter::write_routines() {
  Routines& routines = target_.routines;
  // An even number: the stack is then aligned for a hook, two calls down.
  const std::array kept{rbx, rbp, r12, r13, r14, r15};
  routines.enter = getCurr<decltype(routines.enter)>();
  for (const Xbyak::Reg64& each : kept) {
    push(each);
  }
  mov(rbp, rdi);
  mov(rax, rsi);
  mov(rbx, bits_of(avr_.data));
  load_registers(false);
  jmp(rax);

  // Each takes the program counter in eax.
  for (std::size_t exit = 0; exit < routines.leave.size(); ++exit) {
    routines.leave[exit] = getCurr();
    mov(dword[rbp + offsetof(Frame, program_counter)], eax);
    store_registers();
    mov(eax, exit);
    std::for_each(kept.rbegin(), kept.rend(), [this](const Xbyak::Reg64& each) { pop(each); });
    ret();
  }

  // Each takes the data address in eax, which it keeps, and takes or gives the byte in cl.
  for (const bool writes : {false, true}) {
    (writes ? routines.write : routines.read) = getCurr();
    mov(dword[rbp + offsetof(Frame, address)], eax);
    store_registers();
    mov(rdi, rbp);
    movzx(esi, cl);
    mov(rax, writes ? reinterpret_cast<std::uintptr_t>(&write_hooked)
                    : reinterpret_cast<std::uintptr_t>(&read_hooked));
    call(rax);
    mov(ecx, eax);
    mov(eax, dword[rbp + offsetof(Frame, address)]);
    load_registers(true);
    ret();
  }
  return getSize();
}

std::size_t Emitter::write_blocks(std::span<const Block> blocks) {
  for (const Block& block : blocks) {
    starts_[block.address()];
  }
  for (std::size_t index = 0; index < blocks.size(); ++index) {
    write_block(blocks[index], index + 1 < blocks.size()
                                   ? std::optional(blocks[index + 1].address())
                                   : std::nullopt);
  }
  // One may add another, which would spoil an iterator.
  for (std::size_t written = 0; written < out_of_line_.size();) {
    auto& [label, write] = out_of_line_[written++];
    L(label);
    write();
  }
  return getSize();
}

void Emitter::write_block(const Block& block, std::optional<std::uint32_t> written_next) {
  L(starts_.at(block.address()));
  target_.blocks[block.address() / 2] = getCurr();
  held_ = unsaved_ = 0;
  eax_is_stack_pointer_ = false;
  // The last instruction has only to begin in time.
  sub(r15, block.cycles());
  if (const int overrun = block.instructions.back().cycles - 1; overrun > 0) {
    cmp(r15, -overrun);
  }
  jl(refusal(block.instructions.front()));
  for (const Placed& instruction : block.instructions) {
    if (instruction.may_jump()) {
      return jump(block, written_next);
    }
    if (instruction.op >= Op::ld) {
      access(instruction);
    } else {
      compute(instruction);
    }
    eax_is_stack_pointer_ = instruction.op == Op::push || instruction.op == Op::pop;
  }
  save_flags(all_flags);
  go_to(block.next, block.instructions.back(), written_next);
}

void Emitter::jump(const Block& block, std::optional<std::uint32_t> written_next) {
  const Placed& last = block.instructions.back();
  save_flags(all_flags);
  if (last.is_branch() || last.is_skip()) {
    if (last.after == Program::After::loop_edge || block.next != written_next) {
      Label not_taken;
      decide(last, false, not_taken);
      take(block, std::nullopt);
      L(not_taken);
    } else {
      decide(last, true, out_of_line([this, &block] { take(block, std::nullopt); }));
    }
    return go_to(block.next, last, written_next);
  }
  if (last.is_return()) {
    pop_return_address(last);
    return go_to_computed(last);
  }
  if (last.is_call()) {
    push_return_address(last);
  }
  if (last.op == Op::jmp || last.op == Op::call) {
    return take(block, written_next);
  }
  load_pair(last.r);
  if (last.op == Op::eijmp || last.op == Op::eicall) {
    movzx(ecx, cell(avr_.eind));
    shl(ecx, 16);
    or_(eax, ecx);
  }
  add(eax, eax);
  go_to_computed(last);
}

void Emitter::decide(const Placed& instruction, bool if_taken, const Label& label) {
  const Op op = instruction.op;
  const bool if_set = if_taken == (op == Op::brbs || op == Op::sbrs || op == Op::sbis);
  const unsigned mask = 1U << instruction.bit;
  if (instruction.is_branch()) {
    switch (held_ & mask) {
      case carry:
        return if_set ? jc(label) : jnc(label);
      case zero:
        return if_set ? jz(label) : jnz(label);
      case negative:
        return if_set ? js(label) : jns(label);
      case overflow:
        return if_set ? jo(label) : jno(label);
      case sign:
        return if_set ? jl(label) : jge(label);
      default:
        test(flag(instruction.bit), mask == half_carry ? 1 << half_carry_bit : 1);
    }
  } else if (op == Op::cpse) {
    cmp(reg(instruction.d), beside(reg(instruction.d), reg(instruction.r)));
  } else if (op == Op::sbrc || op == Op::sbrs) {
    test(reg(instruction.d), mask);
  } else {
    if (needs(instruction.k, hooked_read)) {
      read_into_cell(instruction);
    }
    test(cell(instruction.k), mask);
  }
  return if_set ? jnz(label) : jz(label);
}

void Emitter::take(const Block& block, std::optional<std::uint32_t> written_next) {
  const Placed& last = block.instructions.back();
  if (block.cycles_if_taken != 0) {
    sub(r15, block.cycles_if_taken);
  }
  if (last.after == Program::After::loop_edge) {
    mov(rax, bits_of(&target_.program.step_at(last.address).patience));
    sub(dword[rax], 1);
    js(out_of_line([this, &block, &last] {
      Label is_resting;
      mov(rcx, qword[rbp + offsetof(Frame, limit)]);
      sub(rcx, r15);
      cmp(rcx, qword[rbp + offsetof(Frame, resting_until)]);
      jb(is_resting, T_SHORT);
      mov(dword[rbp + offsetof(Frame, last)], last.address);
      leave(Exit::loop_edge, block.taken);
      L(is_resting);
      add(dword[rax], 1);
      go_to(block.taken, last, std::nullopt);
    }));
  }
  go_to(block.taken, last, written_next);
}

void Emitter::go_to(std::uint32_t address, const Placed& from,
                    std::optional<std::uint32_t> written_next) {
  if (address == written_next) {
    return;
  }
  if (const auto start = starts_.find(address); start != starts_.end()) {
    jmp(start->second);
  } else if (const Code known = target_.blocks[address / 2]) {
    jmp(known);
  } else {
    mov(eax, address);
    go_to_computed(from);
  }
}

void Emitter::go_to_computed(const Placed& from) {
  const Label& untranslated = out_of_line([this, &from] {
    mov(dword[rbp + offsetof(Frame, last)], from.address);
    jmp(target_.routines.leave[static_cast<std::size_t>(Exit::untranslated)]);
  });
  cmp(eax, avr_.flashend);
  ja(untranslated);
  mov(rcx, bits_of(target_.blocks.data()));
  mov(rcx, qword[rcx + rax * (sizeof(Code) / 2)]);
  test(rcx, rcx);
  jz(untranslated);
  jmp(rcx);
}

void Emitter::leave(Exit exit, std::uint32_t address) {
  mov(eax, address);
  jmp(target_.routines.leave[static_cast<std::size_t>(exit)]);
}

const Xbyak::Label& Emitter::out_of_line(std::function<void()> write) {
  auto& [label, its_code] = out_of_line_.emplace_back();
  its_code = std::move(write);
  return label;
}

const Xbyak::Label& Emitter::refusal(const Placed& instruction) {
  if (latest_refusal_.first != &instruction) {
    latest_refusal_ = {&instruction, &out_of_line([this, &instruction] {
                         add(r15, instruction.ahead);
                         leave(Exit::refused, instruction.address);
                       })};
  }
  return *latest_refusal_.second;
}

const Xbyak::Operand& Emitter::beside(const Operand& with, const Operand& from) {
  if (with.isREG() || from.isREG()) {
    return from;
  }
  movzx(ecx, from);
  return cl;
}

void Emitter::copy(const Operand& to, const Operand& from) {
  if (to.isREG()) {
    movzx(to.getReg().cvt32(), from);
  } else {
    mov(to, beside(to, from));
  }
}

}  // namespace avrhil::translate
