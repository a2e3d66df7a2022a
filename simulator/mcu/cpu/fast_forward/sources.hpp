// The machine at the start of a skip, as the values of a loop's sources in each iteration ahead.
#pragma once

#include "simulator/mcu/cpu/fast_forward/plan.hpp"

namespace avrhil::fast_forward {

// A ramp's shift is no more, so that a count of two bytes fits in a word of four.
inline constexpr int longest_shift = 16;

// A counter or a timer's count. In iteration i it is (start + step * i) >> shift.
struct Ramp {
  std::uint64_t start = 0;
  std::int64_t step = 0;
  int shift = 0;

  std::uint64_t unshifted_in(std::int64_t iteration) const {
    return start + static_cast<std::uint64_t>(step) * static_cast<std::uint64_t>(iteration);
  }
};

struct Sources {
  struct Register {
    std::uint8_t value;
    Ramp count;
  };

  std::uint8_t& at(Location location) const {
    return location >= first_flag ? flags[location - first_flag] : data[location];
  }
  // For a `count_read` or a `counter_byte`.
  const Ramp& ramp_of(const Task& task) const {
    return task.operation == Operation::count_read ? registers[task.source].count
                                                   : counters[task.source];
  }

  std::uint8_t* data = nullptr;
  std::uint8_t* flags = nullptr;
  std::vector<Register> registers;  // one for each of the iteration's reads
  std::vector<Ramp> counters;
};

}  // namespace avrhil::fast_forward
