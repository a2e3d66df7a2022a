// The instructions that reach memory. An address that the firmware works out is 16 bits wide. One
// of data is looked up in the frame's table before it is used, so no access can leave the chip's
// RAM.
#include "simulator/mcu/cpu/translate/x86_64/emitter.hpp"

namespace avrhil::translate {
namespace {

constexpr std::uint32_t any_read = hooked_read | unusual_read;
constexpr std::uint32_t any_write = hooked_write | unusual_write;

}  // namespace

void Emitter::access(const Placed& instruction) {
  switch (instruction.op) {
    case Op::lds:
      return load_direct(instruction);
    case Op::sts:
      return store_direct(instruction);
    case Op::sbi:
    case Op::cbi:
      return change_bit(instruction);
    case Op::ld:
    case Op::st:
      return access_through_pointer(instruction);
    case Op::lpm:
      lose_flags(instruction.live);
      load_pair(instruction.r);
      // The flash is mirrored over 64 kB at least.
      mov(rcx, reinterpret_cast<std::uintptr_t>(avr_.flash));
      copy(reg(instruction.d), byte[rcx + rax]);
      if (instruction.step != 0) {
        inc(eax);
        store_pair(instruction.r);
      }
      return;
    case Op::push:
      lose_flags(all_flags);
      check_stack(instruction, 1);
      copy(byte[rbx + rax], reg(instruction.d));
      dec(eax);
      return mov(word[rbx + R_SPL], ax);
    default:
      lose_flags(all_flags);
      check_stack(instruction, -1);
      inc(eax);
      copy(reg(instruction.d), byte[rbx + rax]);
      return mov(word[rbx + R_SPL], ax);
  }
}

// Into eax. Byte by byte, since the host is slow to load a word that was stored as two bytes.
void Emitter::load_pair(unsigned low) {
  movzx(eax, reg(low + 1));
  movzx(ecx, reg(low));
  shl(eax, 8);
  or_(eax, ecx);
}

// From ax, which it spoils.
void Emitter::store_pair(unsigned low) {
  if (reg(low).isREG()) {
    mov(reg(low).getReg().cvt32(), eax);
    shr(eax, 8);
    mov(reg(low + 1).getReg().cvt32(), eax);
  } else {
    mov(word[rbx + low], ax);
  }
}

void Emitter::access_through_pointer(const Placed& instruction) {
  const bool writes = instruction.op == Op::st;
  lose_flags(all_flags);
  load_pair(instruction.r);
  if (const std::uint16_t offset = instruction.data_address(0); offset != 0) {
    add(eax, offset);
    movzx(eax, ax);
  }
  const auto finish = [this, &instruction, writes] {
    if (instruction.step > 0) {
      inc(eax);
    }
    if (instruction.step != 0) {
      store_pair(instruction.r);
    }
    if (!writes) {
      copy(reg(instruction.d), cl);
    }
  };
  // A null pointer with a large displacement reaches a hooked register, and deserves its warning.
  const bool may_hide_null = writes && instruction.k >= register_file_bytes;
  const auto done = std::make_shared<Code>();
  test(care(), writes ? any_write : any_read);
  jnz(may_hide_null ? refusal(instruction) : out_of_line([=, this, &instruction] {
    test(care(), writes ? unusual_write : unusual_read);
    jnz(refusal(instruction));
    if (writes) {
      copy(cl, reg(instruction.d));
    }
    call_hook(instruction, writes ? target_.routines.write : target_.routines.read);
    finish();
    leave_if_run_has_ended(instruction);
    jmp(*done);
  }));
  if (writes) {
    copy(byte[rbx + rax], reg(instruction.d));
  } else {
    movzx(ecx, byte[rbx + rax]);
  }
  finish();
  *done = getCurr();
}

void Emitter::load_direct(const Placed& instruction) {
  const Operand& d = reg(instruction.d);
  if (instruction.k == R_SREG) {
    lose_flags(all_flags);
    movzx(eax, flag(S_I));
    for (int bit = S_T; bit >= 0; --bit) {
      movzx(ecx, flag(bit));
      if (bit == S_H) {
        shr(ecx, half_carry_bit);
        and_(ecx, 1);
      }
      lea(eax, ptr[rcx + rax * 2]);
    }
    mov(cell(R_SREG), al);
    copy(d, al);
  } else if (needs(instruction.k, hooked_read)) {
    lose_flags(all_flags);
    read_into_cell(instruction);
    copy(d, cell(instruction.k));
    leave_if_run_has_ended(instruction);
  } else {
    copy(d, cell(instruction.k));
  }
}

void Emitter::store_direct(const Placed& instruction) {
  if (instruction.k == R_SREG) {
    store_status(instruction);
  } else if (instruction.k == R_SPL || instruction.k == R_SPH) {
    store_stack_pointer(instruction);
  } else if (needs(instruction.k, hooked_write)) {
    lose_flags(all_flags);
    copy(cl, reg(instruction.d));
    mov(eax, instruction.k);
    call_hook(instruction, target_.routines.write);
    leave_if_run_has_ended(instruction);
  } else {
    copy(cell(instruction.k), reg(instruction.d));
  }
}

void Emitter::change_bit(const Placed& instruction) {
  const unsigned mask = 1U << instruction.bit;
  lose_flags(instruction.live);
  if (needs(instruction.k, hooked_read)) {
    read_into_cell(instruction);
  }
  movzx(ecx, cell(instruction.k));
  instruction.op == Op::sbi ? or_(ecx, mask) : and_(ecx, ~mask);
  if (needs(instruction.k, hooked_write)) {
    mov(eax, instruction.k);
    call_hook(instruction, target_.routines.write);
  } else {
    mov(cell(instruction.k), cl);
  }
  if (target_.core.io_register(instruction.k) != nullptr) {
    leave_if_run_has_ended(instruction);
  }
}

void Emitter::store_status(const Placed& instruction) {
  const Operand& value = reg(instruction.d);
  Label stays_off;
  lose_flags(all_flags);
  test(value, 1U << S_I);
  jz(stays_off, T_SHORT);
  enable_interrupts(instruction);
  L(stays_off);
  movzx(eax, value);
  mov(cell(R_SREG), al);
  // Copies of the byte, nine bits apart, bring another of its bits to the top of each byte.
  mov(rcx, 0x8040201008040201);
  imul(rax, rcx);
  shr(rax, 7);
  mov(rcx, 0x0101010101010101);
  and_(rax, rcx);
  bswap(rax);
  mov(qword[rbp + offsetof(Frame, flags)], rax);
  shl(flag(S_H), half_carry_bit);
}

void Emitter::store_stack_pointer(const Placed& instruction) {
  const bool is_low = instruction.k == R_SPL;
  lose_flags(all_flags);
  is_low ? movzx(eax, cell(R_SPH)) : movzx(eax, reg(instruction.d));
  is_low ? movzx(ecx, reg(instruction.d)) : movzx(ecx, cell(R_SPL));
  shl(eax, 8);
  or_(eax, ecx);
  if (instruction.after != Program::After::nothing) {
    const bool grows = instruction.after == Program::After::stack_grew;
    cmp(eax, dword[rbp + (grows ? offsetof(Frame, lowest_grown) : offsetof(Frame, lowest_set))]);
    jb(refusal(instruction));
  }
  mov(word[rbx + R_SPL], ax);
}

void Emitter::read_into_cell(const Placed& instruction) {
  const LateBits* late = target_.core.io_register(instruction.k)->late_bits;
  if (late == nullptr) {
    mov(eax, instruction.k);
    return call_hook(instruction, target_.routines.read);
  }
  Label done;
  mov(rax, reinterpret_cast<std::uintptr_t>(&late->from_cycle));
  mov(rcx, qword[rax]);
  lea(rcx, ptr[rcx + r15 + instruction.ahead]);
  cmp(rcx, qword[rbp + offsetof(Frame, limit)]);
  jg(done, T_SHORT);
  mov(rax, reinterpret_cast<std::uintptr_t>(late->holds));
  cmp(byte[rax], 0);
  je(done, T_SHORT);
  or_(cell(instruction.k), late->bits);
  L(done);
}

void Emitter::call_hook(const Placed& instruction, Code routine) {
  mov(dword[rbp + offsetof(Frame, program_counter)], instruction.address);
  mov(dword[rbp + offsetof(Frame, ahead)], instruction.ahead);
  call(routine);
}

// After the last instruction of a block, the next block's own check does it.
void Emitter::leave_if_run_has_ended(const Placed& instruction) {
  if (instruction.ahead > instruction.cycles) {
    test(r15, r15);
    js(refusal(*(&instruction + 1)));
  }
}

// Before I is set. One more instruction runs before an interrupt, which the run loop sees to.
void Emitter::enable_interrupts(const Placed& instruction) {
  Label was_on;
  mov(rcx, qword[rbp + offsetof(Frame, requested_interrupts)]);
  cmp(qword[rcx], 0);
  jne(refusal(instruction));
  cmp(flag(S_I), 0);
  jne(was_on, T_SHORT);
  mov(rcx, qword[rbp + offsetof(Frame, limit)]);
  sub(rcx, r15);
  sub(rcx, instruction.ahead - instruction.cycles);
  mov(qword[rbp + offsetof(Frame, interrupts_on_at)], rcx);
  L(was_on);
}

// Leaves the stack pointer in eax, and goes on only if the bytes are plain memory and the stack
// guard would have nothing to say. A negative number of bytes is popped.
void Emitter::check_stack(const Placed& instruction, int bytes_pushed) {
  if (!eax_is_stack_pointer_) {
    movzx(eax, word[rbx + R_SPL]);
  }
  // Address 0 is unusual, so no push looks below it.
  for (int index = 0; index < std::abs(bytes_pushed); ++index) {
    test(care(bytes_pushed > 0 ? -index : 1 + index), bytes_pushed > 0 ? any_write : any_read);
    jnz(refusal(instruction));
  }
  if (instruction.after == Program::After::stack_grew) {
    lea(ecx, ptr[rax - bytes_pushed]);
    cmp(ecx, dword[rbp + offsetof(Frame, lowest_grown)]);
    jb(refusal(instruction));
  }
}

void Emitter::push_return_address(const Placed& instruction) {
  const int size = avr_.address_size;
  const std::uint32_t word_address = (instruction.address + instruction.bytes) / 2;
  check_stack(instruction, size);
  for (int index = 0; index < size; ++index) {
    mov(byte[rbx + rax - index], word_address >> 8 * index & 0xff);
  }
  sub(eax, size);
  mov(word[rbx + R_SPL], ax);
}

// Leaves the byte address in eax.
void Emitter::pop_return_address(const Placed& instruction) {
  const int size = avr_.address_size;
  check_stack(instruction, -size);
  if (instruction.op == Op::reti) {
    enable_interrupts(instruction);
    mov(flag(S_I), 1);
  }
  movzx(ecx, byte[rbx + rax + 1]);
  for (int index = 2; index <= size; ++index) {
    shl(ecx, 8);
    mov(cl, byte[rbx + rax + index]);
  }
  add(eax, size);
  mov(word[rbx + R_SPL], ax);
  lea(eax, ptr[rcx + rcx]);
}

}  // namespace avrhil::translate
