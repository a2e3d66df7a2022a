// Three buttons. Unless MENDED, removing the last entry leaves the cursor on an empty one. Every
// line can run without that, and the state is in a struct, beside a light that blinks.
#include <avr/io.h>
#include <string.h>
#include <util/delay.h>

enum { NEXT = _BV(PD2), ENTER = _BV(PD3), MODE = _BV(PD4), ALL = NEXT | ENTER | MODE };
enum { CHOOSING, REMOVING, PLAYING, MODES };

static void play(void) {
  PINB = _BV(PB0);
}

struct {
  void (*entries[8])(void);
  uint8_t count;
  uint8_t cursor;
  uint8_t mode;
} list = {{play, play, play, play, play, play, play}, 7, 0, CHOOSING};
volatile uint8_t blink;

static void pressed(uint8_t key) {
  if (key == MODE) {
    list.mode = (list.mode + 1) % MODES;
  } else if (key == NEXT && list.mode == CHOOSING) {
    list.cursor = (list.cursor + 1) % list.count;
  } else if (key == ENTER && list.mode == PLAYING) {
    list.entries[list.cursor]();
  } else if (key == ENTER && list.mode == REMOVING && list.count > 6) {
    list.entries[--list.count] = NULL;
#ifdef MENDED
    list.cursor %= list.count;
#endif
  }
}

int main(void) {
  PORTD = ALL;
  for (uint8_t before = ALL;; _delay_ms(10)) {
    const uint8_t now = PIND & ALL;
    pressed(before & ~now);
    before = now;
    ++blink;
  }
}
