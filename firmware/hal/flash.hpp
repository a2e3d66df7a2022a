// Constant tables that stay in flash on the AVR, and are ordinary data on the host.
#pragma once

#ifdef __AVR__
#include <avr/pgmspace.h>
#else
#include <string.h>
#define PROGMEM
#define memcpy_P memcpy
#endif

namespace hal {

template <typename Value>
Value from_flash(const Value& stored) {
  Value copy;
  memcpy_P(&copy, &stored, sizeof copy);
  return copy;
}

#ifdef __AVR__
inline char from_flash(const char& stored) {
  return pgm_read_byte(&stored);
}
inline uint8_t from_flash(const uint8_t& stored) {
  return pgm_read_byte(&stored);
}
#endif

}  // namespace hal
