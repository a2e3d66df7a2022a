// A resistor that warns when it is small enough to overload an output of the chip.
#pragma once

#include "simulator/parts/wire/wire.hpp"

namespace avrhil {

class WatchedResistor : public Resistor {
 public:
  WatchedResistor(const PartDescription& description, Surroundings& surroundings);

 private:
  void check(const Net& pin, const Net& other, Ohms ohms);

  bool has_warned_ = false;
};

}  // namespace avrhil
