#include "firmware/hal/pins.hpp"

#include <avr/io.h>
#include <util/atomic.h>

namespace hal {
namespace {

constexpr uint8_t first_pin_of_port_b = 8;

void write_bit(volatile uint8_t& bits, uint8_t pin, bool value) {
  const uint8_t mask = 1 << (pin % 8);
  // The buzzer's interrupt changes a pin of port B too.
  ATOMIC_BLOCK(ATOMIC_RESTORESTATE) {
    bits = value ? bits | mask : bits & ~mask;
  }
}

}  // namespace

void make_output(uint8_t pin) {
  write_bit(pin < first_pin_of_port_b ? DDRD : DDRB, pin, true);
}

void set_output(uint8_t pin, bool high) {
  write_bit(pin < first_pin_of_port_b ? PORTD : PORTB, pin, high);
}

}  // namespace hal
