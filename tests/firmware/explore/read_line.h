// Waits for a line on the serial port, and keeps as much of it as fits.
#pragma once

#include <avr/io.h>

static inline void read_line(char* line, uint8_t size) {
  for (uint8_t length = 0;;) {
    loop_until_bit_is_set(UCSR0A, RXC0);
    const char byte = UDR0;
    if (byte == '\n') {
      line[length] = '\0';
      return;
    }
    if (length < size - 1) {
      line[length++] = byte;
    }
  }
}
