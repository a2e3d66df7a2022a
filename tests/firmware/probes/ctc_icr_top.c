/* In mode 12 TOP is ICR1, not OCR1A. Value: the count after 1050 ticks with a TOP of 499. */
#include "probe.h"

int main(void) {
  TCCR1B = _BV(WGM13) | _BV(WGM12);
  ICR1 = 499;
  OCR1A = 29;
  TCCR1B |= _BV(CS10);
  WAIT(1050);
  report("ctc_icr_top", TCNT1);
}
