#include "simulator/parts/microphone/microphone.hpp"

#include <cmath>
#include <numbers>

#include "simulator/parts/settings.hpp"

namespace avrhil {
namespace {

constexpr int steps_of_a_period = 32;

double sine(double phase) {
  return std::sin(2 * std::numbers::pi * phase);
}

}  // namespace

Microphone::Microphone(const PartDescription& description, Surroundings& surroundings)
    : Gauge(description, surroundings),
      threshold_(setting<double>(description, "threshold")),
      frequency_(setting<double>(description, "frequency")),
      wave_(surroundings, terminal("analog"), full_name(description), sine, steps_of_a_period),
      digital_(terminal("digital"), full_name(description)) {
  keep(amplitude_, frequency_);
  set_amplitude(setting<double>(description, "amplitude"));
  wave_.net().observe([this] { compare(); });
  compare();
}

void Microphone::set_amplitude(Volts amplitude) {
  amplitude_ = amplitude;
  wave_.play(frequency_, amplitude_);
}

void Microphone::set_frequency(Hertz frequency) {
  frequency_ = frequency;
  wave_.play(frequency_, amplitude_);
}

// The comparator only pulls down, against the module's resistor.
void Microphone::compare() {
  const Circuit& circuit = surroundings().circuit;
  const Volts swing = circuit.volts_of(wave_.net().level()) - circuit.supply_voltage / 2;
  digital_.set(swing > threshold_ ? Level::pulled(true) : Level::driven(false));
}

}  // namespace avrhil
