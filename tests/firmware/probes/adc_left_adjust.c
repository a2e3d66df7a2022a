/* With ADLAR the high byte holds the top eight bits. Value: ADCH for the bandgap against 5 V. */
#include "probe.h"

int main(void) {
  ADMUX = _BV(REFS0) | _BV(ADLAR) | 0x1e;
  ADCSRA = _BV(ADEN) | _BV(ADSC) | 7;
  loop_until_bit_is_clear(ADCSRA, ADSC);
  report("adc_left_adjust", ADCH);
}
