// The ways in which people wait, one after another, with a blink between them.
#include <avr/wdt.h>

void blink() {
  digitalWrite(13, !digitalRead(13));
}

void wait_for_micros(unsigned long time) {
  const unsigned long start = micros();
  while (micros() - start < time) {
  }
}

void wait_for_button_or(unsigned long time) {
  const unsigned long start = millis();
  while (millis() - start < time && (digitalRead(2) == HIGH || digitalRead(3) == HIGH)) {
    digitalWrite(12, LOW);
    wdt_reset();
  }
}

void count_to(long end) {
  for (volatile long count = 0; count < end; ++count) {
  }
}

void stir_a_seed_for(unsigned long time) {
  static unsigned seed;
  for (const unsigned long end = millis() + time; millis() < end;) {
    seed += 3;
    delayMicroseconds(5);
  }
  PORTB = seed & 6;
}

void scan_in_turn_for(unsigned long time) {
  uint8_t turn = 0;
  for (const unsigned long end = millis() + time; millis() < end; turn = (turn + 1) % 2) {
    GPIOR0 = digitalRead(2 + turn);
  }
}

void wait_for_timer() {
  TCCR1A = 0;
  TCCR1B = _BV(CS11) | _BV(CS10);
  TCNT1 = 0;
  while (TCNT1 < 40000) {
  }
  TIFR1 = _BV(TOV1);
  loop_until_bit_is_set(TIFR1, TOV1);
}

void setup() {
  DDRB = 0xff;
  for (int pin = 2; pin < 5; ++pin) {
    pinMode(pin, INPUT_PULLUP);
  }
  Serial.begin(9600);
  wdt_enable(WDTO_4S);
}

void loop() {
  delay(200);
  blink();
  wait_for_micros(200000);
  blink();
  wait_for_button_or(200);
  blink();
  count_to(100000);
  blink();
  stir_a_seed_for(200);
  blink();
  scan_in_turn_for(200);
  blink();
  wait_for_timer();
  tone(11, 440, 100);
  Serial.println("More text than the transmit buffer holds, so that printing has to wait too.");
  pulseIn(4, LOW, 200000);
}
