// Takes lines. "link A B" makes one letter stand for another, and "show A" follows the links. It
// refuses a letter that stands for itself, but unless MENDED two may stand for each other.
#include <avr/io.h>
#include <string.h>

#include "read_line.h"

static char links[26];

static uint8_t is_letter(char byte) {
  return byte >= 'a' && byte <= 'z';
}

__attribute__((noinline)) static void show(char letter, uint8_t depth) {
#ifdef MENDED
  if (depth > sizeof links) {
    return;
  }
#endif
  if (links[letter - 'a'] != '\0') {
    show(links[letter - 'a'], depth + 1);
  }
  PORTB = depth;
}

static void obey(const char* line) {
  const char* const gap = strchr(line, ' ');
  if (gap != line + 4 || !is_letter(gap[1])) {
    return;
  }
  if (strncmp(line, "show", 4) == 0) {
    show(gap[1], 0);
  } else if (strncmp(line, "link", 4) == 0 && gap[2] == ' ' && is_letter(gap[3]) &&
             gap[3] != gap[1]) {
    links[gap[1] - 'a'] = gap[3];
  }
}

int main(void) {
  static char line[16];
  UBRR0 = 25;
  UCSR0B = _BV(RXEN0);
  for (;;) {
    read_line(line, sizeof line);
    obey(line);
  }
}
