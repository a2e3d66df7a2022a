/* The bandgap against AIN1, driven high and then low. Value: ACO and ACI after the rising edge. */
#include "probe.h"

int main(void) {
  PORTD = _BV(7);
  DDRD = _BV(7);
  ACSR = _BV(ACBG) | _BV(ACIS1) | _BV(ACIS0);
  WAIT(10);
  ACSR |= _BV(ACI);
  const uint8_t before = ACSR >> ACI & 3;
  PORTD = 0;
  WAIT(10);
  report("comparator_edge", 10 * before + (ACSR >> ACI & 3));
}
