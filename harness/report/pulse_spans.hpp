// The pulses of one signal in bounded space: PWM becomes a few spans, however long it runs.
#pragma once

#include <cstdint>
#include <vector>

#include "simulator/support/time.hpp"

namespace avrhil {

struct PulseSpan {
  Cycles at;   // the first rise
  Cycles end;  // the last fall
  Cycles last_rise;
  Cycles high;  // the pulses' widths, summed
  std::uint64_t pulses = 1;
  bool is_regular = true;  // of one width and one period

  // For a regular span of several pulses.
  double period() const;
  double duty() const;
};

// Keeps every pulse, alone or in a regular train, until there are `budget` spans. From then on
// older neighbours are joined into irregular spans, and the latest, which explain a failure, stay.
class PulseSpans {
 public:
  PulseSpans(Cycles longest_period, std::size_t budget)
      : longest_period_(longest_period), budget_(budget) {}

  void add(Cycles rise, Cycles fall);
  const std::vector<PulseSpan>& spans() const { return spans_; }

 private:
  bool continues(const PulseSpan& train, const PulseSpan& pulse) const;
  void coarsen();

  Cycles longest_period_;
  std::size_t budget_;
  Cycles grain_ = 1;
  std::vector<PulseSpan> spans_;
};

}  // namespace avrhil
