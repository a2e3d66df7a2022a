#include "simulator/mcu/ram_map.hpp"

#include <algorithm>

#include "simulator/mcu/instruction.hpp"

namespace avrhil {
namespace {

constexpr std::uint8_t x_low = 26;
constexpr std::uint8_t x_high = 27;

// avr-libc fills .data and .bss with "st X+; cpi XL, low(end); cpc XH, rN; brne", having loaded
// rN with high(end) a few instructions before. Both loops come straight after the stack is set.
std::uint32_t end_from_start_up_code(const Image& image) {
  const auto at = [&image](std::uint32_t address) {
    const auto word = [&image](std::uint32_t index) {
      return static_cast<std::uint16_t>(
          index + 1 < image.flash.size() ? image.flash[index] | image.flash[index + 1] << 8 : 0);
    };
    return decode(word(address), word(address + 2), address);
  };
  const Instruction reset_vector = at(image.entry);
  if (reset_vector.op != Op::jmp) {
    return 0;
  }
  std::uint32_t end = 0;
  for (std::uint32_t offset = 0; offset < 128; offset += 2) {
    const std::uint32_t address = reset_vector.k + offset;
    const Instruction store = at(address);
    const Instruction low = at(address + 2);
    const Instruction high = at(address + 4);
    if (store.op != Op::st || store.r != x_low || store.step != 1 || low.op != Op::cpi ||
        low.d != x_low || high.op != Op::cpc || high.d != x_high) {
      continue;
    }
    for (std::uint32_t back = 2; back <= std::min(offset, 20U); back += 2) {
      if (const Instruction load = at(address - back); load.op == Op::ldi && load.d == high.r) {
        end = std::max(end, load.k << 8 | low.k);
        break;
      }
    }
  }
  return end;
}

}  // namespace

RamMap map_ram(const Image& image, const ChipFacts& chip) {
  const std::uint32_t ram_end = chip.ram_start + chip.ram_bytes;
  const Variable* end = image.find_variable("_end");
  const Variable* heap_top = image.find_variable("__brkval");
  return {std::clamp(end != nullptr ? end->address : end_from_start_up_code(image), chip.ram_start,
                     ram_end),
          heap_top != nullptr && heap_top->address + 1 < ram_end ? heap_top->address : 0};
}

}  // namespace avrhil
