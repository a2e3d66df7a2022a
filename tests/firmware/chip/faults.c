/* Prints "*" at each start, commits the misdeed that a letter on the serial port names, and prints
 * "." if it survives. */
#include <avr/interrupt.h>
#include <avr/io.h>
#include <avr/sleep.h>
#include <avr/wdt.h>
#include <stdlib.h>

#define SEPARATE static void __attribute__((noinline))

static volatile uint8_t sink = 1;
static uint8_t task_stack[40];
static void (*volatile target)(void);

static void put(char letter) {
  loop_until_bit_is_set(UCSR0A, UDRE0);
  UDR0 = letter;
}

SEPARATE recurse(void) {
  if (sink) {
    recurse();
  }
  sink = 2;
}

SEPARATE write_outside(void) {
  *(volatile uint8_t *)0x908 = 1;
}

SEPARATE read_outside(void) {
  sink = *(volatile uint8_t *)0xfff0;
}

SEPARATE run_invalid_opcode(void) {
  asm volatile(".word 0x0001");
}

SEPARATE run_missing_opcode(void) {
  asm volatile(".word 0x95d8"); /* ELPM */
}

SEPARATE call_erased_flash(void) {
  target = (void (*)(void))0x3000;
  target();
  sink = 3;
}

SEPARATE call_null(void) {
  target = NULL;
  target();
  sink = 4;
}

SEPARATE forget_handler(void) {
  TCNT1 = 0;
  TIMSK1 = _BV(TOIE1);
  TCCR1B = _BV(CS10);
  sei();
  for (;;) {
  }
}

SEPARATE starve_watchdog(void) {
  wdt_enable(WDTO_15MS);
  for (;;) {
  }
}

SEPARATE use_large_frame(void) {
  volatile uint8_t frame[1500];
  frame[0] = sink;
  sink = frame[0];
}

SEPARATE visit_task_stack(void) {
  asm volatile(
      "in r18, __SP_L__\n in r19, __SP_H__\n out __SP_L__, %A0\n out __SP_H__, %B0\n"
      "push r1\n pop r1\n out __SP_L__, r18\n out __SP_H__, r19"
      :
      : "r"(task_stack + sizeof task_stack - 1)
      : "r18", "r19");
}

static void obey(char command) {
  switch (command) {
    case 'h':
      *(volatile uint8_t *)malloc(1000) = 0;
      return recurse();
    case 'r':
      return recurse();
    case 'w':
      return write_outside();
    case 'l':
      return read_outside();
    case 'o':
      return run_invalid_opcode();
    case 'x':
      return run_missing_opcode();
    case 'e':
      return call_erased_flash();
    case '0':
      return call_null();
    case 'i':
      return forget_handler();
    case 'd':
      return starve_watchdog();
    case 'f':
      return use_large_frame();
    case 't':
      return visit_task_stack();
    case 'q':
      put('!');
      exit(0);
    case 'z':
      sei();
      sleep_mode();
      return;
    case 's':
      put('!');
      sleep_mode();
  }
}

int main(void) {
  MCUSR = 0;
  wdt_disable();
  UBRR0 = 8;
  UCSR0B = _BV(RXEN0) | _BV(TXEN0);
  put('*');
  for (;;) {
    loop_until_bit_is_set(UCSR0A, RXC0);
    obey(UDR0);
    put('.');
  }
}
