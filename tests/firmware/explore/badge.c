// Prints a badge from three settings. Each is short enough, but together they overflow its line.
#include <avr/io.h>
#include <stdlib.h>
#include <string.h>

#include "read_line.h"

#ifdef BROKEN
#define BADGE_BYTES 30
#else
#define BADGE_BYTES 40
#endif

static char first[13];
static char last[13];
static char room[9];

static void print_badge(void) {
  if (strlen(first) + strlen(last) + strlen(room) >= BADGE_BYTES) {
    abort();
  }
}

static void obey(const char* line) {
  if (strncmp(line, "first ", 6) == 0) {
    strlcpy(first, line + 6, sizeof first);
  } else if (strncmp(line, "last ", 5) == 0) {
    strlcpy(last, line + 5, sizeof last);
  } else if (strncmp(line, "room ", 5) == 0) {
    strlcpy(room, line + 5, sizeof room);
  } else if (strcmp(line, "print") == 0) {
    print_badge();
  }
}

int main(void) {
  static char line[40];
  UBRR0 = 16;
  UCSR0B = _BV(RXEN0);
  for (;;) {
    read_line(line, sizeof line);
    obey(line);
  }
}
