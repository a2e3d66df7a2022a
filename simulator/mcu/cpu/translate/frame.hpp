// What host code shares with the translator while it runs.
#pragma once

#include <array>
#include <cstdint>

namespace avrhil {
class Core;
}

namespace avrhil::translate {

// What an access of one data address needs. With none of these it is plain memory.
enum Care : std::uint8_t {
  hooked_read = 1,
  hooked_write = 2,
  unusual_read = 4,  // simavr must do it
  unusual_write = 8,
};

enum class Exit : std::uint8_t {
  refused,       // simavr must run the next instruction, if there is time for one
  untranslated,  // the instruction at `last` went to an address that has no host code
  loop_edge,     // the backward jump at `last` has used up its patience
};

// An x86 keeps its half carry at this bit, and so does `Frame::flags`.
inline constexpr int half_carry_bit = 4;

struct Frame {
  std::array<std::uint8_t, 8> flags{};
  // The CPU's cycle is `limit - left`. While a block runs, all its cycles are counted already.
  std::int64_t limit = 0;
  std::int64_t left = 0;
  std::uint64_t interrupts_on_at = 0;
  std::uint64_t resting_until = 0;  // no loop edge is an exit before this cycle
  // The lowest stack pointers that the stack guard need not hear of, after a push or a store to SP.
  std::uint32_t lowest_grown = 0;
  std::uint32_t lowest_set = 0;
  std::uint32_t program_counter = 0;
  std::uint32_t last = 0;
  // For a hook: the cycles from its instruction's start to the block's end, and the data address.
  std::int32_t ahead = 0;
  std::uint32_t address = 0;
  const std::uint64_t* requested_interrupts = nullptr;
  Core* core = nullptr;
  // A return looks up to three bytes above the stack pointer.
  std::array<std::uint8_t, 0x10000 + 4> care;
};

// Host code calls these for a hooked register, at `frame.address`.
std::uint8_t read_hooked(Frame& frame) noexcept;
void write_hooked(Frame& frame, std::uint8_t value) noexcept;

}  // namespace avrhil::translate
