// Finds how each location that a loop both reads and writes goes from one iteration to the next.
#pragma once

#include "simulator/mcu/cpu/fast_forward/iteration.hpp"

namespace avrhil::fast_forward {

// A number of one or more bytes to which every iteration adds the same amount.
struct LoopCounter {
  struct Byte {
    Location location;
    NodeId amount;
  };
  std::vector<Byte> bytes;  // the lowest first
  NodeId carry_in;
  bool subtracts;
};

struct Recurrences {
  std::vector<LoopCounter> counters;
  std::vector<bool> varies;  // by node: it may differ between iterations
};

// Of the inputs. No value can reach further back than that many iterations.
inline constexpr int most_carried = 24;

// Rewrites each such input as a counter's byte or as a carried value. Any other is taken to stay
// the same, and gets a guard that it does.
Recurrences solve_recurrences(Iteration& iteration);

}  // namespace avrhil::fast_forward
