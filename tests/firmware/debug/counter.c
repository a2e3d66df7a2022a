// Counts presses of a button and "+" on the serial line, with a flash and a beep for each, and
// keeps the count in EEPROM. Other keys make it misbehave, or show what it received.
#include <avr/eeprom.h>
#include <avr/interrupt.h>
#include <avr/io.h>
#include <stdlib.h>
#include <util/delay.h>

#ifndef STEP
#define STEP 1
#endif
#ifndef PITCH
#define PITCH 440
#endif
#ifndef LED
#define LED PB2
#endif
#ifndef FLASH_MS
#define FLASH_MS 100
#endif

#define SAVED_COUNT ((uint8_t*)7)

volatile uint8_t count;
volatile uint8_t step = STEP;

static void print(const char* text) {
  for (; *text != '\0'; ++text) {
    loop_until_bit_is_set(UCSR0A, UDRE0);
    UDR0 = *text;
  }
}

static void print_line(const char* label, uint8_t number) {
  char digits[4];
  print(label);
  print(utoa(number, digits, 10));
  print("\r\n");
}

static void flash_and_beep(void) {
  PORTB |= _BV(LED);
  for (uint16_t edge = 0; edge < 2UL * PITCH * FLASH_MS / 1000; ++edge) {
    PINB = _BV(PB4);
    _delay_us(500000.0 / PITCH);
  }
  PORTB &= ~_BV(LED);
}

__attribute__((noinline)) void add(uint8_t amount) {
  count += amount;
  eeprom_write_byte(SAVED_COUNT, ~count);
  flash_and_beep();
  print_line("count ", count);
}

__attribute__((noinline)) void write_beyond_ram(void) {
  *(volatile uint8_t*)(RAMEND + 100) = 1;
}

__attribute__((noinline)) void obey(char key) {
  if (key == '+') {
    add(step);
  } else if (key == '!') {
    write_beyond_ram();
  } else if (key == 'm') {
    print("\x1b[?1000h\x1b[?1006hmouse on\r\n");
  } else if (key == 't') {
    print("\x1b]0;stolen title\a\x1b]52;c;aGk=\a\x1b[31mtried\x1b[0m\r\n");
  } else if (key == 'n') {
    print("bare\nfeed\n");
  } else if (key == 'q') {
    print("bye\r\n");
    cli();
    for (;;) {
    }
  } else {
    const char echo[] = {key < ' ' ? '^' : key, key < ' ' ? key + '@' : '\0', '\0'};
    print(echo);
  }
  // Keeps the calls above from becoming jumps, so that a backtrace shows this function.
  __asm__ volatile("");
}

static char received[64];
static volatile uint8_t received_end;

ISR(USART_RX_vect) {
  received[received_end++ % sizeof received] = UDR0;
}

int main(void) {
  DDRB = _BV(PB1) | _BV(PB2) | _BV(PB4);
  PORTD = _BV(PD2);
  UBRR0 = F_CPU / 16 / 38400 - 1;
  UCSR0B = _BV(RXEN0) | _BV(TXEN0) | _BV(RXCIE0);
  sei();
  count = ~eeprom_read_byte(SAVED_COUNT);
  print_line("ready at ", count);
  for (uint8_t next = 0;;) {
    if (next != received_end) {
      obey(received[next++ % sizeof received]);
    } else if (bit_is_clear(PIND, PD2)) {
      add(step);
      loop_until_bit_is_set(PIND, PD2);
      _delay_ms(20);
    }
  }
}
