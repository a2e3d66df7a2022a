#include "firmware/hal/clock.hpp"

#include <avr/interrupt.h>
#include <avr/io.h>
#include <avr/sleep.h>
#include <util/atomic.h>

namespace {
volatile hal::Milliseconds elapsed = 0;
}  // namespace

ISR(TIMER0_COMPA_vect) {
  elapsed += hal::tick;
}

namespace hal {

void start_clock() {
  constexpr uint32_t prescaler = 256;
  TCCR0A = _BV(WGM01);
  OCR0A = F_CPU / prescaler * tick / 1000 - 1;
  TIMSK0 = _BV(OCIE0A);
  TCCR0B = _BV(CS02);
  set_sleep_mode(SLEEP_MODE_IDLE);
  sleep_enable();
  sei();
}

Milliseconds now() {
  Milliseconds copy = 0;
  ATOMIC_BLOCK(ATOMIC_RESTORESTATE) {
    copy = elapsed;
  }
  return copy;
}

void sleep_until_interrupt() {
  sleep_cpu();
}

void sleep_for(Milliseconds duration) {
  const Milliseconds start = now();
  while (now() - start < duration) {
    sleep_until_interrupt();
  }
}

}  // namespace hal
