// A small device for the tests of the command line: a lamp on D13 that a button on D2 lights, and
// one-letter commands on the serial line. Built with BROKEN, the lamp stays dark.
#include <avr/eeprom.h>
#include <avr/io.h>
#include <stdlib.h>
#include <util/delay.h>

// A record is two bytes that must agree. There are two places for it, and a byte that says which.
enum { record_place = 0, spare_place = 2, choice_place = 4 };

static void say(const char* text) {
  for (; *text != '\0'; ++text) {
    loop_until_bit_is_set(UCSR0A, UDRE0);
    UDR0 = *text;
  }
}

static void say_number(const char* label, unsigned number) {
  char digits[6];
  say(label);
  say(utoa(number, digits, 10));
  say("\r\n");
}

static uint8_t load(unsigned place) {
  return eeprom_read_byte((const uint8_t*)place);
}

static void store(unsigned place, uint8_t value) {
  eeprom_write_byte((uint8_t*)place, value);
}

static void store_record(unsigned place) {
  store(place, 42);
  store(place + 1, 42);
}

static void say_record(void) {
  const unsigned place = load(choice_place) == 1 ? spare_place : record_place;
  say(load(place) == load(place + 1) ? "record whole\r\n" : "record torn\r\n");
}

static void beep(void) {
  for (uint8_t edge = 0; edge < 100; ++edge) {
    PORTB ^= _BV(PB4);
    _delay_us(500);
  }
}

static void compute_for_ever(void) {
  for (volatile uint32_t number = 1;;) {
    number = number * 1664525 + 1013904223;
  }
}

static unsigned read_a2(void) {
  ADMUX = _BV(REFS0) | 2;
  ADCSRA = _BV(ADEN) | _BV(ADSC) | 7;
  loop_until_bit_is_clear(ADCSRA, ADSC);
  return ADC;
}

static void obey(char command) {
  switch (command) {
    case 'a':
      say_number("adc ", read_a2());
      break;
    case 'b':
      beep();
      break;
    case 'c':
      compute_for_ever();
      break;
    case 'd':
      say_number("d4 ", bit_is_set(PIND, PD4) ? 1 : 0);
      break;
    case 'j':
      __asm__ volatile("jmp 0");
      break;
    case 'n':
      store_record(record_place);
      break;
    case 'r':
      say_record();
      break;
    case 's':
      store_record(spare_place);
      store(choice_place, 1);
      break;
    case 'x':
      say("\x1b[2J\x07\xff<b>]]>&\r\n::error::##[error]from the firmware\r\n");
      break;
    default:
      say("what?\r\n");
  }
}

int main(void) {
  DDRB = _BV(PB4) | _BV(PB5);
  PORTD = _BV(PD2);
  UBRR0 = F_CPU / 16 / 38400 - 1;
  UCSR0B = _BV(RXEN0) | _BV(TXEN0);
  say("lamp ready\r\n");
  for (;;) {
#ifndef BROKEN
    if (bit_is_clear(PIND, PD2)) {
      PORTB |= _BV(PB5);
    } else {
      PORTB &= ~_BV(PB5);
    }
#endif
    if (bit_is_set(UCSR0A, RXC0)) {
      obey(UDR0);
    }
  }
}
