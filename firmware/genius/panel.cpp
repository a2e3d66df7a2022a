#include "panel.hpp"

#include <Arduino.h>

#include "rules.hpp"

// tone() has one voice, on Timer2. Timer1 makes the second: writing to PINB toggles D13.
ISR(TIMER1_COMPA_vect) {
  PINB = _BV(PINB5);
}

namespace genius {
namespace {

constexpr uint8_t led_pins[colour_count] = {10, 9, 8, 7};
constexpr uint16_t colour_hertz[colour_count] = {500, 350, 400, 300};
constexpr uint8_t main_buzzer_pin = 12;
constexpr uint8_t second_buzzer_pin = 13;

}  // namespace

void start_panel() {
  for (const uint8_t pin : led_pins) {
    pinMode(pin, OUTPUT);
  }
  pinMode(main_buzzer_pin, OUTPUT);
  pinMode(second_buzzer_pin, OUTPUT);
  // The core has set Timer1 up for analogWrite().
  TCCR1A = 0;
  TCCR1B = 0;
}

void set_leds(uint8_t mask) {
  for (uint8_t index = 0; index < colour_count; ++index) {
    digitalWrite(led_pins[index], bitRead(mask, index));
  }
}

void set_main_voice(uint16_t hertz) {
  if (hertz == 0) {
    noTone(main_buzzer_pin);
  } else {
    tone(main_buzzer_pin, hertz);
  }
}

void set_second_voice(uint16_t hertz) {
  constexpr uint32_t prescaler = 8;
  TCCR1B = 0;
  TIMSK1 = 0;
  if (hertz == 0) {
    digitalWrite(second_buzzer_pin, LOW);
    return;
  }
  TCNT1 = 0;
  OCR1A = F_CPU / prescaler / 2 / hertz - 1;
  TIFR1 = _BV(OCF1A);
  TIMSK1 = _BV(OCIE1A);
  TCCR1B = _BV(WGM12) | _BV(CS11);
}

void light_colour(uint8_t colour) {
  set_main_voice(colour_hertz[colour - 1]);
  set_leds(bit(colour - 1));
}

void darken() {
  set_leds(0);
  set_main_voice(0);
  set_second_voice(0);
}

}  // namespace genius
