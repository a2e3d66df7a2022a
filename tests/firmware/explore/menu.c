// Three buttons. Unless MENDED, its settings go home by calling the main menu again, which fills
// the stack. Where the cursor stands is known only to local variables.
#include <avr/io.h>
#include <util/delay.h>

enum { NEXT = _BV(PD2), ENTER = _BV(PD3), BACK = _BV(PD4), ALL = NEXT | ENTER | BACK };

__attribute__((noinline)) static uint8_t await_key(void) {
  while ((PIND & ALL) != ALL) {
  }
  _delay_ms(10);
  uint8_t key;
  while ((key = ~PIND & ALL) == 0) {
  }
  _delay_ms(10);
  return key;
}

static void main_menu(void);

__attribute__((noinline)) static void settings(void) {
  volatile uint8_t title[24];
  title[0] = 0;
  for (uint8_t key; (key = await_key()) != BACK;) {
    if (key == NEXT) {
      title[0] = (title[0] + 1) % 3;
    } else if (title[0] == 2) {
#ifdef MENDED
      return;
#else
      main_menu();
#endif
    }
  }
}

__attribute__((noinline)) static void main_menu(void) {
  for (uint8_t cursor = 0;;) {
    const uint8_t key = await_key();
    if (key == NEXT) {
      cursor = (cursor + 1) % 3;
    } else if (key == ENTER && cursor == 1) {
      settings();
    }
  }
}

int main(void) {
  PORTD = ALL;
  main_menu();
}
