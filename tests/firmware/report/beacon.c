// Answers serial keys with things whose size is known, for the reports to be measured against.
#include <avr/io.h>
#include <util/delay.h>

static void say(const char* text) {
  for (; *text != '\0'; ++text) {
    loop_until_bit_is_set(UCSR0A, UDRE0);
    UDR0 = *text;
  }
}

// 200 ms of the LED on D8, with 500 Hz on D12.
__attribute__((noinline)) static void beep(void) {
  PORTB |= _BV(PB0);  // covered by: beep
  for (int edge = 0; edge < 200; ++edge) {
    PINB = _BV(PB4);
    _delay_us(1000);
  }
  PORTB &= ~_BV(PB0);
}

// A quarter of the time on D6, at 977 Hz.
__attribute__((noinline)) static void dim(void) {
  OCR0A = 63;  // covered by: dim
  TCCR0A = _BV(COM0A1) | _BV(WGM01) | _BV(WGM00);
  TCCR0B = _BV(CS01) | _BV(CS00);
}

__attribute__((noinline)) static void never_asked_for(void) {
  PORTD |= _BV(PD7);  // covered by: nothing
}

int main(void) {
  DDRB = _BV(PB0) | _BV(PB4);  // covered by: all
  DDRD = _BV(PD6);
  UBRR0 = 103;
  UCSR0B = _BV(RXEN0) | _BV(TXEN0);
  say("</script><script>document.title='run'</script><img src=x>\xff\r\nready\r\n");
  for (;;) {
    loop_until_bit_is_set(UCSR0A, RXC0);
    const char key = UDR0;
    if (key == 'b') {
      beep();
      say("\x1b[2J\x1b[H\x1b[31mbeeped\x1b[0m\r\n");
    } else if (key == 'd') {
      dim();
      say("dimmed\r\n");
    } else if (key == 'n') {
      never_asked_for();
    }
  }
}
