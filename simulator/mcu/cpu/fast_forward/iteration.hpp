// One pass round a loop, along one path, as expressions of the state in which it begins.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "simulator/mcu/cpu/fast_forward/graph.hpp"
#include "simulator/mcu/cpu/premise.hpp"
#include "simulator/mcu/io_register.hpp"
#include "simulator/mcu/step_observer.hpp"

namespace avrhil::fast_forward {

// An address in the data space, or one of SREG's flags above it.
using Location = std::uint32_t;
inline constexpr Location first_flag = 0x10000;

// The pass takes this path, and is free of effects, only where the two are equal.
struct Guard {
  NodeId actual;
  NodeId wanted;

  bool operator==(const Guard&) const = default;
};

struct Write {
  Location location;
  NodeId value;
};

struct Read {
  std::uint32_t address;
  Examined examined;
  std::uint32_t offset;  // in CPU cycles from the start of the pass; of the last, if it is steady
};

struct Access {
  std::uint32_t address;
  bool is_write;
};

struct Iteration {
  Graph graph;
  std::vector<Guard> guards;
  std::vector<Guard> repeat_guards;  // for the next pass to begin as this one did
  std::vector<Write> writes;         // the last to each location that does not end as it began
  std::vector<Read> reads;
  std::vector<Premise> premises;  // one for each instruction that it runs
  std::uint32_t cycles = 0;
  std::uint32_t lowest_stack_pointer = 0xffff;
  bool may_enable_interrupts = false;
  std::optional<std::uint32_t> watchdog_offset;  // of the last WDR

  // Only for a witness. Guards then hold the stack pointer and the flag I to what is listed.
  bool lists_steps = false;
  std::vector<CpuStep> steps;
  std::vector<Access> accesses;
};

// How many steps a timer has made by a time at or after that of its outlook.
inline Cycles steps_by(const Outlook& outlook, Cycles time) {
  return outlook.step == 0 ? 0 : ((time - outlook.first_tick) >> outlook.tick_shift) + 1;
}

}  // namespace avrhil::fast_forward
