#include "harness/report/pulse_spans.hpp"

#include <cmath>

namespace avrhil {
namespace {

// As a share of the period: less than one step of 8-bit PWM.
constexpr double jitter = 1.0 / 300;

void append(PulseSpan& span, const PulseSpan& next) {
  span.end = next.end;
  span.last_rise = next.last_rise;
  span.high += next.high;
  span.pulses += next.pulses;
}

}  // namespace

double PulseSpan::period() const {
  return static_cast<double>(last_rise - at) / static_cast<double>(pulses - 1);
}

double PulseSpan::duty() const {
  const double length = is_regular && pulses > 1 ? period() * static_cast<double>(pulses)
                                                 : static_cast<double>(end - at);
  return length > 0 ? static_cast<double>(high) / length : 0;
}

void PulseSpans::add(Cycles rise, Cycles fall) {
  const PulseSpan pulse{rise, fall, rise, fall - rise};
  if (!spans_.empty() && continues(spans_.back(), pulse)) {
    append(spans_.back(), pulse);
    return;
  }
  spans_.push_back(pulse);
  if (spans_.size() > budget_) {
    coarsen();
  }
}

bool PulseSpans::continues(const PulseSpan& train, const PulseSpan& pulse) const {
  const Cycles period = pulse.at - train.last_rise;
  if (!train.is_regular || period == 0 || period > longest_period_) {
    return false;
  }
  const auto is_near = [period](Cycles measured, double usual) {
    return std::abs(static_cast<double>(measured) - usual) <= jitter * static_cast<double>(period);
  };
  return is_near(pulse.high, static_cast<double>(train.high) / static_cast<double>(train.pulses)) &&
         (train.pulses == 1 || is_near(period, train.period()));
}

void PulseSpans::coarsen() {
  const std::size_t spared = budget_ / 4;
  for (;; grain_ *= 2) {
    std::size_t kept = 0;
    for (std::size_t index = 1; index < spans_.size(); ++index) {
      if (index + spared < spans_.size() && spans_[index].end - spans_[kept].at <= grain_) {
        append(spans_[kept], spans_[index]);
        spans_[kept].is_regular = false;
      } else {
        spans_[++kept] = spans_[index];
      }
    }
    spans_.resize(kept + 1);
    if (spans_.size() <= budget_ - spared) {
      return;
    }
  }
}

}  // namespace avrhil
