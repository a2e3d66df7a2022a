// An optical pulse sensor, whose voltage peaks at each heartbeat.
#pragma once

#include "simulator/parts/analog_wave.hpp"
#include "simulator/parts/gauge.hpp"

namespace avrhil {

class PulseSensor : public Gauge {
 public:
  PulseSensor(const PartDescription& description, Surroundings& surroundings);

  double bpm() const { return bpm_; }
  void set_bpm(double bpm);

 private:
  Volts amplitude_;
  double bpm_ = 0;
  AnalogWave wave_;
};

}  // namespace avrhil
