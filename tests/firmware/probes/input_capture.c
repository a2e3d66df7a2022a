/* A rising edge on ICP1 copies the count to ICR1. Value: ICR1, or 0 if ICF1 is clear. */
#include "probe.h"

int main(void) {
  DDRB = _BV(0);
  TCCR1B = _BV(ICES1) | _BV(CS10);
  WAIT(500);
  PORTB = _BV(0);
  WAIT(500);
  PORTB = 0;
  report("input_capture", TIFR1 & _BV(ICF1) ? ICR1 : 0);
}
