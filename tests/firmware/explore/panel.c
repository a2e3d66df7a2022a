// Three buttons. Holding the first two for a second starts or ends a test, in which the third
// switches the drain. Unless MENDED, the drain stays on after the test, which only its pin shows.
#include <avr/io.h>
#include <util/delay.h>

enum { CHORD = _BV(PD2) | _BV(PD3), START = _BV(PD4), DRAIN = _BV(PB0), FILL = _BV(PB1) };

uint8_t is_testing;

int main(void) {
  DDRB = DRAIN | FILL;
  PORTD = CHORD | START;
  for (uint8_t before = 0xff, held = 0;; _delay_ms(10)) {
    const uint8_t now = PIND;
    held = (now & CHORD) != 0 ? 0 : held + (held <= 100);
    if (held == 100) {
      is_testing = !is_testing;
      PORTB &= ~FILL;
#ifdef MENDED
      PORTB &= ~DRAIN;
#endif
    }
    if (before & ~now & START) {
      PORTB ^= is_testing ? DRAIN : FILL;
    }
    before = now;
  }
}
