// Firmware that does what a test tells it: it runs a small program, which it reads from its EEPROM.
// tests/harness/script/suite/lib/puppet.lua writes such programs.
#include <avr/eeprom.h>
#include <avr/interrupt.h>
#include <avr/io.h>
#include <stdint.h>
#include <util/delay.h>

#define PROGRAM_ADDRESS 256
#define LONGEST_PROGRAM 700

volatile uint8_t edges;
volatile int16_t below_zero = -2;
volatile uint32_t large = 0x01020304;

static uint8_t program[LONGEST_PROGRAM];
static const uint8_t* next = program;

ISR(INT0_vect) {
  ++edges;
}

static uint8_t take_byte(void) {
  return *next++;
}

static uint16_t take_word(void) {
  const uint8_t low = take_byte();
  return low | (uint16_t)take_byte() << 8;
}

static volatile uint8_t* take_register(void) {
  return (volatile uint8_t*)(uint16_t)take_byte();
}

static void pause(uint16_t milliseconds) {
  while (milliseconds-- > 0) {
    _delay_loop_2(F_CPU / 4000 - 1);
  }
}

static void send(uint8_t byte) {
  loop_until_bit_is_set(UCSR0A, UDRE0);
  UDR0 = byte;
}

static void print(void) {
  for (uint8_t count = take_byte(); count > 0; --count) {
    send(take_byte());
  }
}

static void await_bits(void) {
  volatile uint8_t* watched = take_register();
  const uint8_t mask = take_byte();
  const uint8_t wanted = take_byte();
  const uint16_t interval = take_word();
  while ((*watched & mask) != wanted) {
    pause(interval);
  }
}

static void change_bits(void) {
  volatile uint8_t* changed = take_register();
  const uint8_t mask = take_byte();
  *changed = (*changed & ~mask) | take_byte();
}

static void repeat(void) {
  static uint16_t done;
  const uint16_t times = take_word();
  const uint16_t length = take_word();
  if (times == 0 || ++done < times) {
    next -= length;
  } else {
    done = 0;
  }
}

static void obey(uint8_t order) {
  if (order == 'w') {
    pause(take_word());
  } else if (order == 'u') {
    _delay_loop_2(take_word() * 4);
  } else if (order == 'p') {
    print();
  } else if (order == 'b') {
    change_bits();
  } else if (order == 'a') {
    await_bits();
  } else if (order == 'r') {
    repeat();
  } else if (order == 's') {
    send(*take_register());
  } else if (order == 'e') {
    uint8_t* address = (uint8_t*)(uint16_t)take_byte();
    eeprom_write_byte(address, take_byte());
  } else if (order == 'z') {
    ((void (*)(void))0)();
  }
}

int main(void) {
  const uint16_t length = eeprom_read_word((const uint16_t*)PROGRAM_ADDRESS);
  if (length < LONGEST_PROGRAM) {
    eeprom_read_block(program, (const void*)(PROGRAM_ADDRESS + 2), length);
  }
  DDRB = 0x0f;
  DDRD = 0xc0;
  PORTD = 0x1c;
  PORTC = 0x02;
  UCSR0A = _BV(U2X0);
  UBRR0 = 16;
  UCSR0B = _BV(RXEN0) | _BV(TXEN0);
  large += below_zero + 2;
  sei();
  for (uint8_t order = take_byte(); order != 'h'; order = take_byte()) {
    while (order == 0) {
      pause(1000);
    }
    obey(order);
  }
  cli();
  for (;;) {
  }
}
