/* TSM holds the prescaler in reset, and its release starts a whole period. Value: cycles from the
 * release to the first count at clk/1024. */
#include "probe.h"

int main(void) {
  WAIT(700);
  GTCCR = _BV(TSM) | _BV(PSRSYNC);
  TCCR0B = _BV(CS02) | _BV(CS00);
  WAIT(5000);
  STOPWATCH_DIV1();
  GTCCR = 0;
  while (TCNT0 == 0) {
  }
  report("prescaler_reset", TCNT1);
}
