/* EEPE does nothing more than four cycles after EEMPE. Value: the cell, which stays erased. */
#include <avr/eeprom.h>
#include "probe.h"

int main(void) {
  EEDR = 1;
  EECR |= _BV(EEMPE);
  WAIT(6);
  EECR |= _BV(EEPE);
  report("eeprom_window", eeprom_read_byte(0));
}
