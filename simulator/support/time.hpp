// Simulated time and the units that go with it.
#pragma once

#include <chrono>
#include <cstdint>
#include <limits>

namespace avrhil {

// Periods of the board's oscillator since the simulation began. They go on through sleep, resets
// and a divided CPU clock.
using Cycles = std::int64_t;
using Duration = std::chrono::nanoseconds;
using Hertz = double;
using Volts = double;

// Later than any simulation, with room to add to it.
inline constexpr Cycles never = std::numeric_limits<Cycles>::max() / 4;

// Converts between durations and the cycles of one oscillator.
class Clock {
 public:
  explicit Clock(Hertz frequency) : frequency_(frequency) {}

  Hertz frequency() const { return frequency_; }
  // To the nearest cycle, and `never` at the most.
  Cycles cycles(Duration duration) const;
  Duration duration(Cycles cycles) const;
  double milliseconds(Cycles cycles) const {
    return static_cast<double>(cycles) * 1e3 / frequency_;
  }

 private:
  Hertz frequency_;
};

}  // namespace avrhil
