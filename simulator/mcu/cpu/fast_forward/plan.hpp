// A loop's expressions, cut down to those that matter and put in the order of their evaluation.
#pragma once

#include "simulator/mcu/cpu/fast_forward/recurrence.hpp"

namespace avrhil::fast_forward {

// The number of the place where a value is kept. Slot 0 holds the constant 0.
using Slot = std::uint16_t;

struct Task {
  Operation operation;
  std::uint8_t k;
  Slot out, a, b, c;
  std::uint32_t source;
};

struct Check {
  Slot actual;
  Slot wanted;
};

struct Plan {
  struct Pin {
    Location location;
    std::uint8_t value;
  };
  struct Output {
    Location location;
    Slot value;
  };
  struct CounterByte {
    Location location;
    Slot amount;
  };
  struct Counter {
    std::vector<CounterByte> bytes;
    Slot carry_in;
    bool subtracts;
  };

  std::vector<Pin> pins;  // guards that need no working out, such as the stack pointer's
  std::vector<Task> for_steady_checks;
  std::vector<Task> other_steady;
  std::vector<Task> for_varying_checks;
  std::vector<Task> other_varying;
  std::vector<Check> steady_checks;
  std::vector<Check> repeat_checks;  // steady too
  std::vector<Check> varying_checks;
  std::vector<Output> outputs;
  std::vector<Counter> counters;
  // How many iterations back a value may reach, in all and in the varying checks.
  int carried = 0;
  int carried_into_checks = 0;
  std::size_t slots = 0;
};

Plan make_plan(Iteration& iteration);

}  // namespace avrhil::fast_forward
