#include "simulator/parts/analog_wave.hpp"

#include <algorithm>
#include <cmath>

namespace avrhil {

AnalogWave::AnalogWave(Surroundings& surroundings, Net& net, const std::string& name, Shape shape,
                       int steps)
    : surroundings_(surroundings),
      shape_(shape),
      steps_(steps),
      output_(net, name),
      next_(surroundings.scheduler, [this] { step(); }) {}

void AnalogWave::play(Hertz frequency, Volts amplitude) {
  constexpr Hertz slowest = 1e-3;
  state_ = {frequency, frequency >= slowest ? amplitude : 0, surroundings_.scheduler.now()};
  next_.cancel();
  step();
}

// Each step is counted from the first, so that rounding does not add up. Volts are rounded, so
// that no trace depends on the last digit of the host's sine.
void AnalogWave::step() {
  const Volts supply = surroundings_.circuit.supply_voltage;
  const double phase = static_cast<double>(state_.steps_done % steps_) / steps_;
  const Volts swing = std::round(1e4 * state_.amplitude * shape_(phase)) / 1e4;
  output_.set({Strength::driven, std::clamp(supply / 2 + swing, 0.0, supply)});
  if (state_.amplitude > 0) {
    const auto second = static_cast<double>(surroundings_.clock.cycles(std::chrono::seconds(1)));
    const double interval = std::max(second / (state_.frequency * steps_), 1.0);
    next_.set(state_.began_at + std::llround(interval * static_cast<double>(++state_.steps_done)));
  }
}

}  // namespace avrhil
