// Writes x86-64 code for blocks of AVR instructions.
//
// rbx points to the data space, rbp to the Frame, and r15 holds the cycles left. rax and rcx are
// scratch. The other ten registers hold the AVR's busiest ones, in their low bytes.
#pragma once

#include <xbyak/xbyak.h>

#include <cstddef>
#include <deque>
#include <functional>
#include <map>
#include <optional>
#include <vector>

#include "simulator/mcu/cpu/translate/host_code.hpp"

namespace avrhil::translate {

class Emitter : private Xbyak::CodeGenerator {
 public:
  Emitter(std::span<std::uint8_t> room, const Target& target);

  std::size_t write_routines();
  std::size_t write_blocks(std::span<const Block> blocks);

 private:
  using Label = Xbyak::Label;
  using Operand = Xbyak::Operand;

  // In emitter.cpp: the ways into, between and out of blocks.
  void write_block(const Block& block, std::optional<std::uint32_t> written_next);
  void jump(const Block& block, std::optional<std::uint32_t> written_next);
  // Goes to `label` if the branch or skip is taken, or else if it is not.
  void decide(const Placed& instruction, bool if_taken, const Label& label);
  void take(const Block& block, std::optional<std::uint32_t> written_next);
  void go_to(std::uint32_t address, const Placed& from, std::optional<std::uint32_t> written_next);
  // To the byte address in eax.
  void go_to_computed(const Placed& from);
  void leave(Exit exit, std::uint32_t address);
  // Rare ways are written after all the blocks.
  const Label& out_of_line(std::function<void()> write);
  // Leaves the instruction to simavr. Nothing of it may have been done.
  const Label& refusal(const Placed& instruction);
  void store_registers();
  void load_registers(bool only_those_that_calls_change);

  // In arithmetic.cpp.
  void compute(const Placed& instruction);
  template <typename Source>
  void combine(const Placed& instruction, const Source& source);
  void shift(const Placed& instruction);
  void step_word(const Placed& instruction);
  void multiply(const Placed& instruction);
  void save_flags(Flags wanted);
  void lose_flags(Flags live);
  void hold_flags(Flags held);
  void load_carry();
  void chain_zero();

  // In accesses.cpp.
  void access(const Placed& instruction);
  void access_through_pointer(const Placed& instruction);
  void load_direct(const Placed& instruction);
  void store_direct(const Placed& instruction);
  void change_bit(const Placed& instruction);
  void store_status(const Placed& instruction);
  void store_stack_pointer(const Placed& instruction);
  // Brings a hooked register's cell in the data space up to date.
  void read_into_cell(const Placed& instruction);
  void call_hook(const Placed& instruction, Code routine);
  void leave_if_run_has_ended(const Placed& instruction);
  void enable_interrupts(const Placed& instruction);
  void check_stack(const Placed& instruction, int bytes_pushed);
  void push_return_address(const Placed& instruction);
  void pop_return_address(const Placed& instruction);
  void load_pair(unsigned low);
  void store_pair(unsigned low);

  const Operand& reg(unsigned number) const { return *registers_[number]; }
  // `from` itself, or a copy in cl when it and `with` are both in memory.
  const Operand& beside(const Operand& with, const Operand& from);
  void copy(const Operand& to, const Operand& from);
  Xbyak::Address cell(std::uint32_t address) const { return byte[rbx + address]; }
  Xbyak::Address flag(int bit) const { return byte[rbp + offsetof(Frame, flags) + bit]; }
  Xbyak::Address care(int offset = 0) const {
    return byte[rbp + rax + offsetof(Frame, care) + offset];
  }
  bool needs(std::uint32_t address, Care care) const {
    return (target_.frame.care[address] & care) != 0;
  }

  const Target& target_;
  const avr_t& avr_;
  std::vector<Xbyak::Reg8> in_host_;
  std::vector<Xbyak::Address> in_memory_;
  std::array<const Operand*, register_file_bytes> registers_{};
  std::map<std::uint32_t, Label> starts_;
  std::deque<std::pair<Label, std::function<void()>>> out_of_line_;
  std::pair<const Placed*, const Label*> latest_refusal_{};
  // The AVR's flags that the host's own hold at this point, and those of them that the frame lacks.
  Flags held_ = 0;
  Flags unsaved_ = 0;
  bool eax_is_stack_pointer_ = false;
};

}  // namespace avrhil::translate
