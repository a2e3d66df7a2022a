/* ADC noise reduction sleep starts a conversion and stops Timer1. Value: cycles that it counted. */
#include "probe.h"

EMPTY_INTERRUPT(ADC_vect);

int main(void) {
  ADCSRA = _BV(ADEN) | _BV(ADIE) | 7;
  SMCR = _BV(SM0) | _BV(SE);
  sei();
  STOPWATCH_DIV1();
  sleep_cpu();
  report("adc_noise_reduction", TCNT1);
}
