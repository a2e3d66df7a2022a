#include "firmware/hal/noise.hpp"

#include <avr/io.h>

namespace hal {

uint32_t seed_from_noise() {
  // Only the lowest bit or two of a reading is noise, so many readings are hashed (FNV-1a).
  constexpr uint8_t readings = 32;
  uint32_t seed = 2166136261;
  ADMUX = _BV(REFS0);
  for (uint8_t reading = 0; reading < readings; ++reading) {
    ADCSRA = _BV(ADEN) | _BV(ADSC) | _BV(ADPS2) | _BV(ADPS1) | _BV(ADPS0);
    loop_until_bit_is_clear(ADCSRA, ADSC);
    seed = (seed ^ ADC) * 16777619;
  }
  ADCSRA = 0;
  return seed;
}

}  // namespace hal
