/* In interrupt mode the watchdog fires again and again. Value: calls in 100 ms at 16 ms. */
#include "probe.h"

static volatile uint8_t hits;
ISR(WDT_vect) { hits++; }

int main(void) {
  WDTCSR = _BV(WDCE) | _BV(WDE);
  WDTCSR = _BV(WDIE);
  sei();
  WAIT(1600000);
  report("wdt_interrupt_repeats", hits);
}
