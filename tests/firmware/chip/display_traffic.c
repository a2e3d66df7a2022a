// Draws at random on a display on SPI, in each of the ways that drivers wait for a byte. TWBR is
// the seed, and TWAR says which display it is.
#include <avr/interrupt.h>
#include <avr/io.h>
#include <stdlib.h>
#include <util/delay_basic.h>

#ifdef __AVR_ATmega32__
#define SELECT _BV(PB4)
#define OUTPUTS (_BV(PB5) | _BV(PB7))
#define TIMSK1 TIMSK
#else
#define SELECT _BV(PB2)
#define OUTPUTS (_BV(PB3) | _BV(PB5))
#endif
#define IS_DATA _BV(PB1)

enum { oled, nokia5110, ili9341 };

static volatile uint8_t sum;

ISR(TIMER1_OVF_vect) {
  sum += SPSR;
}

static uint8_t below(uint8_t bound) {
  return (uint8_t)(rand() >> 4) % bound;
}

static inline void transmit(uint8_t value) {
  SPDR = value;
  loop_until_bit_is_set(SPSR, SPIF);
}

static void command(uint8_t code) {
  PORTB &= ~IS_DATA;
  transmit(code);
  PORTB |= IS_DATA;
}

static void start(uint8_t display) {
  static const uint8_t commands[][5] = {{0x8d, 0x14, 0x20, 0x00, 0xaf},
                                        {0x21, 0xc0, 0x20, 0x0c, 0x00},
                                        {0x00, 0x00, 0x29, 0x11, 0x00}};
  for (uint8_t index = 0; index < 5; ++index) {
    command(commands[display][index]);
  }
}

static void move(uint8_t display) {
  if (display == oled) {
    command(0x22);
    command(below(2) * 6);
    command(7);
  } else if (display == nokia5110) {
    command(0x40 | below(6));
  } else {
    command(0x2b);
    transmit(0);
    transmit(0);
    transmit(0);
    transmit(below(2));
    command(0x2c);
  }
}

// Many pictures are like the one before, or differ from it only after a while.
static void draw(void) {
  const uint8_t style = below(4);
  const uint8_t delay = 3 + below(6);
  const uint16_t differs_from = below(3) * 150;
  const uint8_t ink = below(3) * 0x55;
  const uint16_t count = 100 * (1 + below(15));
  for (uint16_t index = 0; index < count; ++index) {
    const uint8_t value = index < differs_from ? 0x81 : ink;
    if (style == 0) {
      SPDR = value;
      _delay_loop_1(delay);
    } else {
      transmit(value);
    }
    if (style == 1) {
      sum += SPDR + TCNT1L;
    }
  }
}

int main(void) {
  const uint8_t display = TWAR >> 1;
  srand(TWBR);
  PORTB = SELECT;
  DDRB = SELECT | OUTPUTS | IS_DATA;
  SPCR = _BV(SPE) | _BV(MSTR) | (below(3) == 0 ? _BV(CPOL) | _BV(CPHA) : 0);
  SPSR = below(4) != 0 ? _BV(SPI2X) : 0;
  TCCR1B = _BV(CS10);
  TIMSK1 = _BV(TOIE1);
  sei();
  PORTB = 0;
  start(display);
  for (;;) {
    if (below(2) == 0) {
      move(display);
    }
    draw();
    for (uint8_t pauses = below(24) == 0 ? 3 : 0; pauses > 0; --pauses) {
      _delay_loop_2(50000);
    }
  }
}
