// Takes lines. Unless MENDED, it crashes when it is asked for a name that was added twice, and when
// the count of its ticks has wrapped.
#include <avr/io.h>
#include <stdlib.h>
#include <string.h>

#include "read_line.h"

char line[16];
char names[2][12];
uint8_t name_count;
uint8_t ticks;
uint8_t has_ticked;

__attribute__((noinline)) static void find(const char* name) {
#ifndef MENDED
  if (name_count == 2 && strcmp(names[0], name) == 0 && strcmp(names[1], name) == 0) {
    *(volatile char*)0x1000 = 0;
  }
#endif
}

static void obey(void) {
  if (strncmp(line, "add ", 4) == 0 && line[4] != '\0' && name_count < 2) {
    strcpy(names[name_count++], line + 4);
  } else if (strncmp(line, "find ", 5) == 0) {
    find(line + 5);
  } else if (strcmp(line, "tick") == 0) {
    ++ticks;
    has_ticked = 1;
  } else if (strcmp(line, "mean") == 0 && has_ticked && ticks == 0) {
#ifndef MENDED
    abort();
#endif
  }
}

int main(void) {
  UBRR0 = 25;
  UCSR0B = _BV(RXEN0);
  for (;;) {
    read_line(line, sizeof line);
    obey();
  }
}
