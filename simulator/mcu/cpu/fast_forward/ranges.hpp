// Proves a loop's checks for a long stretch of iterations in one step, from bounds on each value.
#pragma once

#include "simulator/mcu/cpu/fast_forward/lanes.hpp"

namespace avrhil::fast_forward {

struct Range {
  int low = 0;
  int high = 255;

  bool is_exact() const { return low == high; }
};

class Ranges {
 public:
  explicit Ranges(const Plan& plan);

  // True only if every varying check holds in all of these iterations; false proves nothing.
  // `steady` has the values that do not vary.
  bool hold(const Lanes& steady, const Sources& sources, std::int64_t first, std::int64_t count);

 private:
  const Plan& plan_;
  std::vector<Slot> steady_slots_;  // those that the checks use
  std::vector<Range> ranges_;       // by slot
};

}  // namespace avrhil::fast_forward
