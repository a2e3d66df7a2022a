// A microphone module that hears one tone, with the comparator of a sound sensor.
#pragma once

#include "simulator/parts/analog_wave.hpp"
#include "simulator/parts/gauge.hpp"

namespace avrhil {

class Microphone : public Gauge {
 public:
  Microphone(const PartDescription& description, Surroundings& surroundings);

  Volts amplitude() const { return amplitude_; }
  Hertz frequency() const { return frequency_; }
  void set_amplitude(Volts amplitude);
  void set_frequency(Hertz frequency);

 private:
  void compare();

  Volts threshold_;
  Volts amplitude_ = 0;
  Hertz frequency_;
  AnalogWave wave_;
  Driver digital_;
};

}  // namespace avrhil
