// What a peripheral makes of reads and writes of one I/O register.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>

#include "simulator/circuit/polling.hpp"
#include "simulator/support/time.hpp"

namespace avrhil {

// What reads of a register will give from now on, provided that no alarm rings and nothing is
// written: `value`, which changes by `step` at `first_tick` and every 2^tick_shift cycles after.
struct Outlook {
  std::uint16_t value = 0;
  Cycles until = never;  // reads from this cycle on may differ, or have an effect
  int step = 0;
  Cycles first_tick = 0;
  int tick_shift = 0;
};

// The bits that the firmware tests in a byte that it reads, when they are known.
using Examined = std::optional<std::uint8_t>;

// For a register whose `read` gives what is in the data space, and only lets a late alarm ring
// first. Host code needs no call for that: it sets `bits` itself from this CPU cycle on, while
// `holds`.
struct LateBits {
  std::uint64_t from_cycle = 0;
  const bool* holds = nullptr;
  std::uint8_t bits = 0;
};

// A register without `read` is read from the data space, where its peripheral keeps it up to date;
// one without `write` is written there.
struct IoRegister {
  std::function<std::uint8_t()> read;
  std::function<void(std::uint8_t)> write;  // it must not look at SREG, which host code may hold
  // Goes with every `read`, and has no effect on what the firmware sees.
  std::function<Outlook(Examined)> outlook;
  // Bits that act when a one is written: SBI and CBI do not write them back.
  std::uint8_t strobe_bits = 0;
  // Writing the value that it holds changes nothing.
  bool ignores_rewrite = false;
  // Its outlook can have a step.
  bool is_count = false;
  // A read also copies the value's high byte to the next address.
  bool latches_high_byte = false;
  // Who hears of each read.
  Polling::Reader* reader = nullptr;
  const LateBits* late_bits = nullptr;
};

}  // namespace avrhil
