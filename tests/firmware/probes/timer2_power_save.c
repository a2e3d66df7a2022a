/* Timer2 on a watch crystal wakes the chip from power-save after 256 ticks of 32768 Hz. Value:
 * overflows before the 125 ms watchdog interrupt. */
#include "probe.h"

static volatile uint8_t overflows, done;
ISR(TIMER2_OVF_vect) { overflows++; }
ISR(WDT_vect) { done = 1; }

int main(void) {
  ASSR = _BV(AS2);
  TCCR2B = _BV(CS20);
  TIMSK2 = _BV(TOIE2);
  WDTCSR = _BV(WDCE) | _BV(WDE);
  WDTCSR = _BV(WDIE) | 3;
  SMCR = _BV(SM1) | _BV(SM0) | _BV(SE);
  sei();
  while (!done) {
    sleep_cpu();
  }
  SMCR = 0;
  report("timer2_power_save", overflows);
}
