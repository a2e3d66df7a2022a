/* Free-running conversions follow each other every 13 ADC clocks. Value: cycles for ten at clk/16,
 * in tens. */
#include "probe.h"

static void next_result(void) {
  loop_until_bit_is_set(ADCSRA, ADIF);
  ADCSRA |= _BV(ADIF);
}

int main(void) {
  ADCSRA = _BV(ADEN) | _BV(ADSC) | _BV(ADATE) | 4;
  next_result();
  STOPWATCH_DIV1();
  for (uint8_t i = 0; i < 10; i++) {
    next_result();
  }
  report("adc_free_running", TCNT1 / 10);
}
