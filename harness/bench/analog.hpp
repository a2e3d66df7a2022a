// The stimulus on one analog input.
#pragma once

#include <string>

#include "simulator/support/time.hpp"

namespace avrhil {

class AnalogInput;
class Bench;

class AnalogControl {
 public:
  AnalogControl(Bench& bench, const std::string& name);

  // From 0 to 5 V. It takes no time.
  void set(Volts volts) const;

 private:
  Bench& bench_;
  AnalogInput& input_;
};

}  // namespace avrhil
