#include "firmware/hal/buttons.hpp"

#include <avr/io.h>

#include "firmware/hal/clock.hpp"

namespace hal {
namespace {

constexpr uint8_t button_count = 5;
constexpr uint8_t button_pins = _BV(PD6) | _BV(PD5) | _BV(PD4) | _BV(PD3) | _BV(PD2);

Debouncer debouncer;
Milliseconds sampled_at = 0;

uint8_t closed_contacts() {
  const uint8_t low = ~PIND & button_pins;
  uint8_t closed = 0;
  for (uint8_t button = 0; low != 0 && button < button_count; ++button) {
    if (low & (_BV(PD6) >> button)) {
      closed |= 1 << button;
    }
  }
  return closed;
}

}  // namespace

void start_buttons() {
  PORTD |= button_pins;
}

int8_t poll_buttons() {
  const Milliseconds time = now();
  if (time == sampled_at) {
    return no_button;
  }
  sampled_at = time;
  return debouncer.sample(closed_contacts());
}

void discard_buttons() {
  debouncer.restart(closed_contacts());
}

}  // namespace hal
