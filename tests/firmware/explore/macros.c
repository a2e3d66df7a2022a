// Takes lines. Unless MENDED, a macro may run itself until the stack is full, and it aborts when a
// move has both the fields X and F, which it looks for with strchr.
#include <avr/io.h>
#include <stdlib.h>
#include <string.h>

#include "read_line.h"

char macro[16];
uint8_t depth;

__attribute__((noinline)) static void move(const char* fields) {
  if (strchr(fields, 'X') != NULL) {
    PORTB = 1;
#ifndef MENDED
    if (strchr(fields, 'F') != NULL) {
      abort();
    }
#endif
  }
}

static void obey(const char* line) {
  if (strncmp(line, "keep ", 5) == 0) {
    memmove(macro, line + 5, strlen(line + 5) + 1);
  } else if (strncmp(line, "move", 4) == 0) {
    move(line + 4);
  } else if (strcmp(line, "run") == 0) {
#ifdef MENDED
    if (depth > 0) {
      return;
    }
#endif
    ++depth;
    obey(macro);
    --depth;
  }
}

int main(void) {
  static char line[sizeof macro];
  UBRR0 = 25;
  UCSR0B = _BV(RXEN0);
  for (;;) {
    read_line(line, sizeof line);
    obey(line);
  }
}
