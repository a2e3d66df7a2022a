// Takes lines. Unless MENDED, it aborts at a word that is in no string, and then a number that is
// in no string either; and a save that the power cuts in half stops it from starting.
#include <avr/eeprom.h>
#include <avr/io.h>
#include <stdlib.h>
#include <string.h>

#include "read_line.h"

uint8_t saved[2] EEMEM = {0, 0};
char line[16];
uint8_t is_armed;

static void check(uint8_t holds) {
#ifndef MENDED
  if (!holds) {
    abort();
  }
#endif
}

static void obey(void) {
  if (line[0] == 'a' && line[1] == 'r' && line[2] == 'm') {
    is_armed = 1;
  } else if (is_armed && strncmp(line, "set ", 4) == 0) {
    check(atoi(line + 4) != 4711);
  } else if (strcmp(line, "save") == 0) {
    eeprom_write_byte(&saved[0], 1);
    eeprom_write_byte(&saved[1], 1);
  }
}

int main(void) {
  UBRR0 = 25;
  UCSR0B = _BV(RXEN0);
#ifndef MENDED
  if (eeprom_read_byte(&saved[0]) != eeprom_read_byte(&saved[1])) {
    *(volatile char*)0x1000 = 0;
  }
#endif
  for (;;) {
    read_line(line, sizeof line);
    obey();
  }
}
