/* The ready interrupt keeps firing while no write is under way. Value: calls (it stops at 3). */
#include "probe.h"

static volatile uint8_t hits;
ISR(EE_READY_vect) {
  if (++hits == 3) {
    EECR = 0;
  }
}

int main(void) {
  EECR = _BV(EERIE);
  sei();
  WAIT(100);
  report("eeprom_ready_interrupt", hits);
}
