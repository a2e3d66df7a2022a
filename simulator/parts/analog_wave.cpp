#include "simulator/parts/analog_wave.hpp"

#include <algorithm>
#include <cmath>

namespace avrhil {
namespace {

constexpr Hertz slowest = 1e-3;

}  // namespace

AnalogWave::AnalogWave(Surroundings& surroundings, Net& net, const std::string& name, Shape shape,
                       int steps)
    : surroundings_(surroundings),
      shape_(shape),
      steps_(steps),
      output_(net, name),
      next_(surroundings.scheduler, [this] { step(); }) {}

void AnalogWave::play(Hertz frequency, Volts amplitude) {
  const auto now = static_cast<double>(surroundings_.scheduler.now());
  const State before = state_;
  const double steps_before = (now - before.began_at) / cycles_of_a_step();
  state_ = {frequency, frequency >= slowest ? amplitude : 0, now};
  if (before.amplitude > 0 && state_.amplitude > 0) {
    const std::int64_t current = before.steps_done - 1;
    const double share = std::clamp(steps_before - static_cast<double>(current), 0.0, 1.0);
    state_.steps_done = current % steps_;
    state_.began_at -= (static_cast<double>(state_.steps_done) + share) * cycles_of_a_step();
  }
  next_.cancel();
  step();
}

double AnalogWave::cycles_of_a_step() const {
  const auto second = static_cast<double>(surroundings_.clock.cycles(std::chrono::seconds(1)));
  return std::max(second / (std::max(state_.frequency, slowest) * steps_), 1.0);
}

// Each step is counted from the first, so that rounding does not add up. Volts are rounded, so
// that no trace depends on the last digit of the host's sine.
void AnalogWave::step() {
  const Volts supply = surroundings_.circuit.supply_voltage;
  const double phase = static_cast<double>(state_.steps_done % steps_) / steps_;
  const Volts swing = std::round(1e4 * state_.amplitude * shape_(phase)) / 1e4;
  output_.set({Strength::driven, std::clamp(supply / 2 + swing, 0.0, supply)});
  if (state_.amplitude > 0) {
    const auto steps_done = static_cast<double>(++state_.steps_done);
    next_.set(std::llround(state_.began_at + steps_done * cycles_of_a_step()));
  }
}

}  // namespace avrhil
