#include "harness/gdb/handler_prologue.hpp"

#include "simulator/mcu/cpu/instruction.hpp"

namespace avrhil::gdb {
namespace {

constexpr std::size_t longest_prologue_read = 64;
constexpr std::uint32_t longest_vector_table = 256;

Instruction instruction_at(const Target& target, std::uint32_t address) {
  const auto word_at = [&](std::uint32_t at) {
    at %= target.size(Space::flash);
    return static_cast<std::uint16_t>(target.read(Space::flash, at) |
                                      target.read(Space::flash, at + 1) << 8);
  };
  return decode(word_at(address), word_at(address + 2), address);
}

// The linker may have shortened a vector's jump, and put a nop after it.
bool is_handler(const Target& target, std::uint32_t address) {
  for (std::uint32_t at = 0; at < longest_vector_table;) {
    const Instruction vector = instruction_at(target, at);
    if (vector.op != Op::jmp && vector.op != Op::nop) {
      break;
    }
    if (at > 0 && vector.op == Op::jmp && vector.k % target.size(Space::flash) == address) {
      return true;
    }
    at += vector.bytes;
  }
  return false;
}

}  // namespace

std::string for_unwinding(const Target& target, std::uint32_t address, std::string bytes) {
  if (bytes.size() > longest_prologue_read || !is_handler(target, address)) {
    return bytes;
  }
  // Among the pushes, a handler reads SREG and RAMPZ, clears r1, and may turn interrupts on.
  std::string pushes;
  std::size_t end = 0;
  for (std::size_t at = 0; at + 2 <= bytes.size(); at += 2) {
    const Instruction each = instruction_at(target, address + static_cast<std::uint32_t>(at));
    const bool clears_zero_register = each.op == Op::eor && each.d == 1 && each.r == 1;
    const bool is_saved = each.op == Op::lds && each.bytes == 2 && each.d < 28;
    if (each.op == Op::push) {
      pushes += bytes.substr(at, 2);
    } else if (!clears_zero_register && !is_saved && each.op != Op::bset) {
      break;
    }
    end = each.op == Op::push || clears_zero_register ? at + 2 : end;
  }
  const std::size_t size = bytes.size();
  bytes.replace(0, end, pushes).resize(size, '\0');
  return bytes;
}

}  // namespace avrhil::gdb
