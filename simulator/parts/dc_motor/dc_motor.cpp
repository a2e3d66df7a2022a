#include "simulator/parts/dc_motor/dc_motor.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "simulator/parts/settings.hpp"

namespace avrhil {
namespace {

using namespace std::chrono_literals;

// With its terminals open, only friction slows it.
constexpr double lags_of_coasting = 5;
constexpr double nearly_there = 0.005;
// In percent. Interrupts make PWM in software jitter.
constexpr double least_change = 0.75;

}  // namespace

DcMotor::DcMotor(const PartDescription& description, Surroundings& surroundings)
    : Gauge(description, surroundings),
      first_(terminal("a")),
      second_(terminal("b")),
      full_rpm_(setting<double>(description, "rpm")),
      least_drive_(setting<double>(description, "least_drive")),
      lag_(std::max<double>(1, surroundings.clock.cycles(setting<Duration>(description, "lag")))),
      shortest_window_(surroundings.clock.cycles(10ms)),
      longest_window_(surroundings.clock.cycles(40ms)),
      window_end_(surroundings.scheduler, [this] { close_window(); }) {
  keep(state_);
  first_.observe([this] { terminals_changed(); });
  second_.observe([this] { terminals_changed(); });
  terminals_changed();
}

std::int64_t DcMotor::rpm() const {
  return std::llround(state_.speed * full_rpm_);
}

std::string DcMotor::direction() const {
  if (rpm() == 0) {
    return "stopped";
  }
  return rpm() > 0 ? "forward" : "backward";
}

void DcMotor::terminals_changed() {
  const Level& first = first_.level();
  const Level& second = second_.level();
  const bool is_closed = first.carries_current() && second.carries_current();
  const int polarity = is_closed ? (first.is_high() ? 1 : 0) - (second.is_high() ? 1 : 0) : 0;
  // A lone transistor can only let go of the motor.
  const bool is_shorted = is_closed && polarity == 0 && !second_.is_supply();
  if (polarity == state_.polarity && is_shorted == state_.is_shorted) {
    return;
  }
  if (window_end_.is_set() && polarity > state_.polarity &&
      now() - state_.window_from >= shortest_window_) {
    close_window();
  }
  if (!window_end_.is_set()) {
    open_window();
  }
  take_in_time();
  state_.polarity = polarity;
  state_.is_shorted = is_shorted;
}

void DcMotor::take_in_time() {
  const Cycles time = now() - std::exchange(state_.changed_at, now());
  state_.driven += state_.polarity * time;
  state_.shorted += state_.is_shorted ? time : 0;
}

void DcMotor::open_window() {
  state_.window_from = now();
  state_.changed_at = now();
  state_.driven = 0;
  state_.shorted = 0;
  window_end_.set_in(longest_window_);
}

void DcMotor::close_window() {
  const bool is_still = state_.changed_at == state_.window_from && !window_end_.is_set();
  take_in_time();
  const auto length = static_cast<double>(now() - state_.window_from);
  const double percent = 100 * static_cast<double>(state_.driven) / length;
  if (std::abs(percent - static_cast<double>(state_.drive)) >= least_change) {
    state_.drive = std::llround(percent);
  }
  const bool coasts = state_.drive == 0 && 2 * static_cast<double>(state_.shorted) < length;
  const auto drive = static_cast<double>(state_.drive);
  const double target = std::abs(drive) < least_drive_ ? 0 : drive / 100;
  const double rest =
      (state_.speed - target) * std::exp(-length / lag_ / (coasts ? lags_of_coasting : 1));
  state_.speed = std::abs(rest) < nearly_there ? target : target + rest;
  publish();
  if (!is_still || state_.speed != target) {
    open_window();
  }
}

}  // namespace avrhil
