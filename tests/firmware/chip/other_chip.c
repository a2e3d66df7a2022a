/* For chips without corrections. Counts its starts in EEPROM, toggles PB0 from a timer interrupt,
 * shows a button at PB2 on PB1, and answers each serial byte with the next. */
#include <avr/eeprom.h>
#include <avr/interrupt.h>
#include <avr/io.h>
#include <avr/sleep.h>

ISR(TIMER0_OVF_vect) {
  PORTB ^= _BV(0);
}

int main(void) {
  eeprom_write_byte((uint8_t *)3, eeprom_read_byte((uint8_t *)3) + 1);
  PORTB = _BV(2);
  DDRB = _BV(0) | _BV(1);
#ifdef TCCR0B
  TCCR0B = _BV(CS01) | _BV(CS00);
#else
  TCCR0 = _BV(CS01) | _BV(CS00);
  UBRRL = 103;
  UCSRB = _BV(RXEN) | _BV(TXEN);
#endif
  TIMSK = _BV(TOIE0);
  sei();
  for (;;) {
    sleep_mode();
    PORTB = (PORTB & ~_BV(1)) | (bit_is_clear(PINB, 2) ? _BV(1) : 0);
#ifdef UDR
    if (bit_is_set(UCSRA, RXC)) {
      UDR = UDR + 1;
    }
#endif
  }
}
