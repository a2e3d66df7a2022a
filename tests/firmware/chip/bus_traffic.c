// Uses SPI and I2C at random, and at times meddles in the middle of a byte. GPIOR0 is the seed.
// All that it learns goes into `sum`.
#include <avr/interrupt.h>
#include <avr/io.h>
#include <avr/sleep.h>
#include <stdlib.h>
#include <util/delay_basic.h>

static volatile uint16_t sum;

static void learn(uint8_t value) {
  sum = sum * 31 + value + TCNT1L;
}

ISR(PCINT0_vect) {
  learn(1);
}
ISR(PCINT1_vect, ISR_ALIASOF(PCINT0_vect));
ISR(SPI_STC_vect, ISR_ALIASOF(PCINT0_vect));
ISR(TIMER0_COMPA_vect, ISR_ALIASOF(PCINT0_vect));

static uint8_t below(uint8_t bound) {
  return (uint8_t)(rand() >> 4) % bound;
}

// The choice is made before the byte begins, since that takes longer than a quick byte does.
static inline void meddle(uint8_t how, uint8_t after) {
  if (how >= 13) {
    return;
  }
  _delay_loop_1(after);
  if (how == 0) {
    learn(PINB);
  } else if (how == 1) {
    learn(PINC);
  } else if (how == 2) {
    PORTB ^= _BV(PB2);
    PORTB ^= _BV(PB2);
  } else if (how == 3) {
    PCMSK0 = _BV(PB5) | _BV(PB3);
    PCMSK1 = _BV(PC4);
  } else if (how == 4) {
    SPSR ^= _BV(SPI2X);
  } else if (how == 5) {
    TWBR ^= 4;
  } else if (how == 6) {
    sleep_cpu();
  } else if (how == 7) {
    ADCSRA = _BV(ADEN) | _BV(ADSC);
  } else if (how == 8) {
    learn(TCNT0);
  } else if (how == 9) {
    learn(SPDR);
  } else if (how == 10) {
    SPCR |= _BV(SPIE);
    _delay_loop_1(20);
    SPCR &= ~_BV(SPIE);
  } else if (how == 11) {
    SPCR &= ~_BV(SPE);
    _delay_loop_1(20);
    learn(SPSR);
    SPCR |= _BV(SPE);
  } else {
    CLKPR = _BV(CLKPCE);
    CLKPR = after % 2;
  }
}

// One byte follows another at once, or after a fixed time that may be too short.
static void stream(void) {
  const uint8_t pause = below(2) ? 0 : 1 + below(14);
  uint8_t value = (uint8_t)rand();
  uint8_t flags = 0;
  for (uint8_t count = 1 + below(40); count > 0; --count) {
    SPDR = value;
    if (pause == 0) {
      loop_until_bit_is_set(SPSR, SPIF);
      value = SPDR + TCNT1L;
    } else {
      _delay_loop_1(pause);
      flags = flags * 3 + (SPSR >> 6);
      value += 77;
    }
  }
  learn(flags);
}

static void use_spi(void) {
  if (below(4) == 0) {
    SPCR = _BV(SPE) | _BV(MSTR) | below(2) | (below(3) == 0 ? below(4) << CPHA : 0) |
           (below(5) == 0 ? _BV(DORD) : 0);
    SPSR = below(2);
  }
  PORTB &= ~_BV(PB2);
  for (uint8_t count = 1 + below(4); count > 0; --count) {
    const uint8_t how = below(40);
    const uint8_t after = 1 + below(30);
    SPDR = (uint8_t)rand();
    meddle(how, after);
    while ((how < 9 || how > 11) && !(SPSR & _BV(SPIF))) {
    }
    learn(SPDR);
  }
  stream();
  PORTB |= _BV(PB2);
}

static void do_i2c_job(uint8_t bits) {
  const uint8_t how = below(40);
  const uint8_t after = 1 + below(90);
  TWCR = _BV(TWINT) | _BV(TWEN) | bits;
  meddle(how, after);
  while (!(TWCR & _BV(TWINT))) {
  }
  learn(TWSR);
  learn(TWDR);
}

static void use_i2c(void) {
  const uint8_t reads = below(3) == 0;
  do_i2c_job(_BV(TWSTA));
  TWDR = (0x20 + below(3)) << 1 | reads;
  do_i2c_job(0);
  for (uint8_t count = 1 + below(3); count > 0; --count) {
    TWDR = (uint8_t)rand();
    do_i2c_job(reads && count > 1 ? _BV(TWEA) : 0);
  }
  TWCR = _BV(TWINT) | _BV(TWEN) | _BV(TWSTO);
  while (TWCR & _BV(TWSTO)) {
  }
}

int main(void) {
  srand(GPIOR0);
  DDRB = _BV(PB2) | _BV(PB3) | _BV(PB5);
  PORTB = _BV(PB2);
  SPCR = _BV(SPE) | _BV(MSTR);
  TWBR = 10;
  TCCR1B = _BV(CS10);
  OCR0A = 100;
  TCCR0A = _BV(WGM01);
  TCCR0B = _BV(CS01) | _BV(CS00);
  TIMSK0 = _BV(OCIE0A);
  PCICR = _BV(PCIE0) | _BV(PCIE1);
  ADMUX = _BV(REFS0) | 4;
  sleep_enable();
  sei();
  for (;;) {
    below(2) ? use_spi() : use_i2c();
    PCMSK0 = 0;
    PCMSK1 = 0;
    learn((uint8_t)ADC);
  }
}
