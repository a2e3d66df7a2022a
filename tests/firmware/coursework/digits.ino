// Multiplexes four 7-segment digits, carelessly enough to leave ghosts, and feeds 74HC595s.
#include <SPI.h>

#include "commands.h"

const uint8_t first_segment_pin = 2;
const uint8_t first_digit_pin = A0;
const uint8_t latch_pin = 10;
const uint8_t enable_pin = A4;
const uint8_t clear_pin = A5;
const uint8_t numerals[] = {0x3f, 0x06, 0x5b, 0x4f, 0x66, 0x6d, 0x7d, 0x07, 0x7f, 0x6f};

uint8_t shapes[4];
unsigned count_every = 0;

void shift(unsigned value, bool by_spi) {
  if (by_spi) {
    SPI.begin();
    SPI.transfer16(value);
    SPI.end();
  } else {
    shiftOut(MOSI, SCK, MSBFIRST, highByte(value));
    shiftOut(MOSI, SCK, MSBFIRST, lowByte(value));
  }
}

void obey(char command, const char* argument) {
  const unsigned long value = hexadecimal(argument);
  switch (command) {
    case 'd':
      for (uint8_t digit = 0; digit < 4; ++digit) {
        shapes[digit] = value >> (24 - 8 * digit);
      }
      break;
    case 'n':  // the last digit goes between 4 and 5
      count_every = atoi(argument);
      break;
    case 's':
    case 'h':
      shift(value, command == 'h');
      break;
    case 'l':
      digitalWrite(latch_pin, LOW);
      digitalWrite(latch_pin, HIGH);
      break;
    case 'e':
      digitalWrite(enable_pin, value == 0);
      break;
    case 'c':
      digitalWrite(clear_pin, LOW);
      digitalWrite(clear_pin, HIGH);
      break;
  }
}

void setup() {
  Serial.begin(115200);
  digitalWrite(clear_pin, HIGH);
  for (uint8_t pin = first_segment_pin; pin <= A5; ++pin) {
    pinMode(pin, OUTPUT);
  }
}

void loop() {
  obey_serial();
  if (count_every != 0) {
    shapes[3] = numerals[4 + millis() / count_every % 2];
  }
  for (uint8_t digit = 0; digit < 4; ++digit) {
    digitalWrite(first_digit_pin + digit, LOW);
    for (uint8_t bar = 0; bar < 8; ++bar) {
      digitalWrite(first_segment_pin + bar, bitRead(shapes[digit], bar));
    }
    delay(2);
    digitalWrite(first_digit_pin + digit, HIGH);
  }
}
