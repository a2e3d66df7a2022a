/* A count written before the start is kept. Value: TCNT1 100 ticks after starting from 5000. */
#include "probe.h"

int main(void) {
  TCNT1 = 5000;
  STOPWATCH_DIV1();
  WAIT(100);
  report("tcnt_preload", TCNT1);
}
