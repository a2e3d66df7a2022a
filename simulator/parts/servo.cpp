#include "simulator/parts/servo.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "simulator/parts/settings.hpp"
#include "simulator/support/error.hpp"

namespace avrhil {
namespace {

// It hides the jitter that other interrupts add to a pulse.
constexpr double dead_band_ms = 0.008;
// A pulse this far past an end stop is no command at all.
constexpr double overreach_ms = 0.4;
constexpr double shortest_period_ms = 2.5;
constexpr double longest_period_ms = 50;

}  // namespace

// The usual ends are those of Arduino's Servo library, so that write(n) gives n degrees.
Servo::Servo(const PartDescription& description, Surroundings& surroundings)
    : Display(description, surroundings, ChannelKind::text),
      shortest_ms_(number_setting(description, "min_pulse", 0.544, {0.1, 10})),
      longest_ms_(number_setting(description, "max_pulse", 2.4, {0.1, 10})),
      travel_(number_setting(description, "travel", 180, {1, 360})),
      signal_(terminal("signal"), [this](bool high) {
        if (high) {
          rose_at_ = now();
        } else if (rose_at_) {
          pulse_ended();
        }
      }) {
  if (longest_ms_ <= shortest_ms_) {
    throw InputError(
        description.origin,
        fmt::format("max_pulse of servo \"{}\" must be longer than min_pulse", name()));
  }
}

bool Servo::is_changing() const {
  return surroundings().clock.milliseconds(now() - previous_pulse_at_) < longest_period_ms;
}

void Servo::pulse_ended() {
  const Clock& clock = surroundings().clock;
  const double pulse_ms = clock.milliseconds(now() - *rose_at_);
  if (pulse_ms < std::max(shortest_ms_ - overreach_ms, 0.05) ||
      pulse_ms > longest_ms_ + overreach_ms) {
    surroundings().diagnostics.warn(
        fmt::format("servo \"{}\" ignored a pulse far outside its range of {} to {} ms", name(),
                    shortest_ms_, longest_ms_));
    return;
  }
  const double period_ms =
      clock.milliseconds(*rose_at_ - std::exchange(previous_pulse_at_, *rose_at_));
  if (period_ms < shortest_period_ms) {
    surroundings().diagnostics.warn(fmt::format(
        "servo \"{}\" gets over 400 pulses a second, as from analogWrite; it expects 50", name()));
  }
  follow(pulse_ms, period_ms);
}

// The middle one of three pulses counts: one that an interrupt stretched only makes a servo twitch.
void Servo::follow(double pulse_ms, double period_ms) {
  if (period_ms > longest_period_ms) {
    earlier_ms_.fill(pulse_ms);
  }
  const double middle_ms = std::clamp(pulse_ms, std::min(earlier_ms_[0], earlier_ms_[1]),
                                      std::max(earlier_ms_[0], earlier_ms_[1]));
  earlier_ms_ = {earlier_ms_[1], pulse_ms};
  if (!angle_ || std::abs(middle_ms - pulse_ms_) >= dead_band_ms) {
    pulse_ms_ = middle_ms;
    angle_ =
        travel_ * std::clamp((pulse_ms_ - shortest_ms_) / (longest_ms_ - shortest_ms_), 0., 1.);
  }
  judge(fmt::format("{:.0f}°", angle_.value_or(0)), now());
}

}  // namespace avrhil
