/* A pin change that is cancelled through PCIFR before SEI must not fire. Value: the flag before,
 * in tens, and handler calls. */
#include "probe.h"

static volatile uint8_t hits;
ISR(PCINT0_vect) { hits++; }

int main(void) {
  DDRB = _BV(0);
  PCMSK0 = _BV(0);
  PCICR = _BV(PCIE0);
  PORTB = _BV(0);
  WAIT(10);
  const uint8_t flag = PCIFR;
  PCIFR = _BV(PCIF0);
  sei();
  WAIT(100);
  report("pcifr_clear", 10 * flag + hits);
}
