#include "simulator/parts/pulse_sensor/pulse_sensor.hpp"

#include <array>

#include "simulator/parts/settings.hpp"

namespace avrhil {
namespace {

constexpr int steps_of_a_beat = 200;

// A steep rise, a slower fall, and the small second wave that comes as the heart's valve closes.
double heartbeat(double phase) {
  constexpr std::array<double, 11> tenths{0,    1,    0.45,  -0.2,  -0.05, -0.2,
                                          -0.3, -0.3, -0.25, -0.15, 0};
  const auto index = static_cast<std::size_t>(phase * 10);
  const double share = phase * 10 - static_cast<double>(index);
  return tenths.at(index) + share * (tenths.at(index + 1) - tenths.at(index));
}

}  // namespace

PulseSensor::PulseSensor(const PartDescription& description, Surroundings& surroundings)
    : Gauge(description, surroundings),
      amplitude_(setting<double>(description, "amplitude")),
      wave_(surroundings, terminal("out"), full_name(description), heartbeat, steps_of_a_beat) {
  keep(bpm_);
  set_bpm(setting<double>(description, "bpm"));
}

void PulseSensor::set_bpm(double bpm) {
  bpm_ = bpm;
  wave_.play(bpm / 60, amplitude_);
}

}  // namespace avrhil
