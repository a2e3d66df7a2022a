// Reports a keypad, a switch, a potentiometer and a joystick, and reads the sensors on request.
#include "commands.h"

const uint8_t first_row_pin = 2;
const uint8_t first_column_pin = 6;
const uint8_t trigger_pin = 11;
const uint8_t echo_pin = 12;
const uint8_t wave_pin = 13;
const uint8_t stick_button = A3;
const uint8_t dht22_pin = A4;
const uint8_t dht11_pin = A5;
const char labels[] = "123A456B789C*0#D";

unsigned scan_every = 10;

void report(const __FlashStringHelper* what, long value) {
  Serial.print(what);
  Serial.println(value);
}

void scan_keypad() {
  static uint16_t held = 0;
  for (uint8_t column = 0; column < 4; ++column) {
    pinMode(first_column_pin + column, OUTPUT);
    for (uint8_t row = 0; row < 4; ++row) {
      const uint8_t key = 4 * row + column;
      const bool is_down = digitalRead(first_row_pin + row) == LOW;
      if (is_down && !bitRead(held, key)) {
        Serial.print(F("key "));
        Serial.println(labels[key]);
      }
      bitWrite(held, key, is_down);
    }
    pinMode(first_column_pin + column, INPUT);
  }
}

void read_dht(uint8_t pin, unsigned start_microseconds) {
  pinMode(pin, OUTPUT);
  delay(start_microseconds / 1000);
  delayMicroseconds(start_microseconds % 1000);
  pinMode(pin, INPUT);
  noInterrupts();
  const bool has_answered = pulseIn(pin, LOW, 1000) > 60;
  uint8_t bytes[5] = {};
  for (uint8_t bit = 0; has_answered && bit < 40; ++bit) {
    bytes[bit / 8] = bytes[bit / 8] << 1 | (pulseIn(pin, HIGH, 1000) > 48);
  }
  interrupts();
  char text[24];
  sprintf(text, "dht %02x %02x %02x %02x %02x", bytes[0], bytes[1], bytes[2], bytes[3], bytes[4]);
  Serial.println(has_answered ? text : "dht silent");
}

void obey(char command, const char* argument) {
  const int value = atoi(argument);
  switch (command) {
    case 'a':
      report(F("analog "), analogRead(value));
      break;
    case 'd':
      report(F("digital "), digitalRead(value));
      break;
    case 'u':
      digitalWrite(trigger_pin, HIGH);
      delayMicroseconds(value);
      digitalWrite(trigger_pin, LOW);
      noInterrupts();
      report(F("cm "), (pulseIn(echo_pin, HIGH, 50000) + 29) / 58);
      interrupts();
      break;
    case 't':
      read_dht(dht22_pin, value);
      break;
    case 'e':
      read_dht(dht11_pin, value);
      break;
    case 's':
      scan_every = value;
      break;
    case 'w':
      tone(wave_pin, value);
      break;
    case 'p':
      pinMode(wave_pin, OUTPUT);
      digitalWrite(wave_pin, HIGH);
      delay(value);
      digitalWrite(wave_pin, LOW);
      break;
  }
}

void setup() {
  Serial.begin(115200);
  for (uint8_t row = 0; row < 4; ++row) {
    pinMode(first_row_pin + row, INPUT_PULLUP);
  }
  pinMode(stick_button, INPUT_PULLUP);
  pinMode(trigger_pin, OUTPUT);
}

void loop() {
  static bool stick_was_down = false;
  obey_serial();
  scan_keypad();
  const bool stick_is_down = digitalRead(stick_button) == LOW;
  if (stick_is_down && !stick_was_down) {
    Serial.println(F("click"));
  }
  stick_was_down = stick_is_down;
  delay(scan_every);
}
