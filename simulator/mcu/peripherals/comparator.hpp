// The analog comparator.
#pragma once

#include "simulator/mcu/peripherals/adc.hpp"

namespace avrhil {

class Comparator : Peripheral {
 public:
  Comparator(const Chip& chip, Adc& adc, Timer& capturing_timer);

 private:
  Volts minus_volts() const;
  bool is_above() const;
  std::uint8_t control() const;
  void compare();
  void update();

  const ComparatorLayout& layout_;
  Adc& adc_;
  Timer& capturing_timer_;
  const Net& plus_;
  const Net* minus_ = nullptr;  // where the chip has no such pin, the bandgap takes its place
  std::vector<Ports::Pin> multiplexed_;
  // Once the flag is set, only a capture needs to hear of edges. Otherwise the output bit is worked
  // out when it is read.
  std::uint8_t listens_ = 1;
};

}  // namespace avrhil
