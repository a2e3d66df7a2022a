/* SBI on a flag register clears only the named flag. Value: TIFR0, from 7. */
#include "probe.h"

int main(void) {
  TCCR0B = _BV(CS00);
  WAIT(600);
  TCCR0B = 0;
  asm volatile("sbi %0, 1" : : "I"(_SFR_IO_ADDR(TIFR0)));
  report("tifr_sbi", TIFR0);
}
