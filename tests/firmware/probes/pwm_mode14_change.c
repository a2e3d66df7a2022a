/* A new OCR1A takes effect in mode 14, as servo code needs. Value: the count at the match. */
#include "probe.h"

int main(void) {
  TCCR1A = _BV(WGM11);
  TCCR1B = _BV(WGM13) | _BV(WGM12);
  ICR1 = 3999;
  OCR1A = 100;
  TCCR1B |= _BV(CS11);
  WAIT(40000);
  OCR1A = 300;
  TIFR1 = _BV(TOV1);
  loop_until_bit_is_set(TIFR1, TOV1);
  TIFR1 = _BV(OCF1A);
  loop_until_bit_is_set(TIFR1, OCF1A);
  report("pwm_mode14_change", TCNT1);
}
