#include "firmware/hal/buzzer.hpp"

#include <avr/interrupt.h>
#include <avr/io.h>

// D12 is no timer's output pin. Writing a one to a bit of PINB toggles that pin.
ISR(TIMER1_COMPA_vect) {
  PINB = _BV(PINB4);
}

namespace hal {

void start_buzzer() {
  DDRB |= _BV(DDB4);
}

void sound(uint16_t hertz) {
  constexpr uint32_t prescaler = 8;
  TCCR1B = 0;
  TCNT1 = 0;
  OCR1A = F_CPU / prescaler / 2 / hertz - 1;
  TIFR1 = _BV(OCF1A);
  TIMSK1 = _BV(OCIE1A);
  TCCR1B = _BV(WGM12) | _BV(CS11);
}

void silence() {
  TCCR1B = 0;
  TIMSK1 = 0;
  PORTB &= ~_BV(PORTB4);
}

}  // namespace hal
