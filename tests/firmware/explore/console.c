// Takes lines. Unless MENDED, a long name overflows a buffer on the stack, which can end in more
// than one crash. And after a word that is in no string of the image, it can choose a slot in the
// EEPROM, which is fatal at the next start if the slot has been emptied since.
#include <avr/eeprom.h>
#include <avr/io.h>
#include <stdlib.h>
#include <string.h>

#include "read_line.h"

uint8_t is_filled EEMEM = 0;
uint8_t is_chosen EEMEM = 0;
char password[12];
uint8_t is_open;

__attribute__((noinline)) static void greet(const char* name) {
  char copy[12];
#ifdef MENDED
  strlcpy(copy, name, sizeof copy);
#else
  strcpy(copy, name);
#endif
  PORTB = strlen(copy);
}

__attribute__((noinline)) static void obey(const char* line) {
  if (strncmp(line, "name ", 5) == 0) {
    greet(line + 5);
  } else if (!is_open) {
    is_open = strcmp(line, password) == 0;
  } else if (strcmp(line, "fill") == 0) {
    eeprom_update_byte(&is_filled, 1);
  } else if (strcmp(line, "empty") == 0) {
    eeprom_update_byte(&is_filled, 0);
  } else if (strcmp(line, "choose") == 0 && eeprom_read_byte(&is_filled) == 1) {
    eeprom_update_byte(&is_chosen, 1);
  }
}

int main(void) {
  static char line[60];
  for (uint8_t index = 0; index < sizeof password - 1; ++index) {
    password[index] = 'a' + index * 7 % 26;
  }
#ifndef MENDED
  if (eeprom_read_byte(&is_chosen) == 1 && eeprom_read_byte(&is_filled) == 0) {
    abort();
  }
#endif
  UBRR0 = 25;
  UCSR0B = _BV(RXEN0);
  for (;;) {
    read_line(line, sizeof line);
    obey(line);
  }
}
