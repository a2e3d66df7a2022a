// Drives three HD44780s: on four wires with delays, on eight with the busy flag, and over I2C.
#include <Wire.h>

#include "commands.h"

const uint8_t select_pin = 2;
const uint8_t read_pin = 3;
const uint8_t narrow_enable = 12;
const uint8_t wide_enable = 13;
const uint8_t first_data_pin = 4;
const uint8_t backpack = 0x27;

enum Bus : char { narrow = 'n', wide = 'w', i2c = 'i' };
Bus bus = narrow;
uint8_t backlight = 0x08;
bool is_counting = false;

void strobe(uint8_t lines, bool is_data) {
  if (bus == i2c) {
    const uint8_t ports = (lines & 0xf0) | backlight | (is_data ? 1 : 0);
    Wire.beginTransmission(backpack);
    Wire.write(ports | 0x04);
    Wire.write(ports);
    Wire.endTransmission();
    return;
  }
  digitalWrite(select_pin, is_data);
  for (uint8_t bit = 0; bit < 8; ++bit) {
    pinMode(first_data_pin + bit, OUTPUT);
    digitalWrite(first_data_pin + bit, bitRead(lines, bit));
  }
  digitalWrite(bus == wide ? wide_enable : narrow_enable, HIGH);
  digitalWrite(bus == wide ? wide_enable : narrow_enable, LOW);
}

uint8_t read_lines(bool is_data) {
  if (bus == i2c) {
    const uint8_t ports = 0xf2 | backlight | (is_data ? 1 : 0);
    Wire.beginTransmission(backpack);
    Wire.write(ports);
    Wire.write(ports | 0x04);
    Wire.endTransmission();
    Wire.requestFrom(backpack, uint8_t{1});
    Wire.beginTransmission(backpack);
    Wire.write(ports);
    Wire.endTransmission();
    return Wire.read();
  }
  for (uint8_t bit = 0; bit < 8; ++bit) {
    pinMode(first_data_pin + bit, INPUT);
  }
  digitalWrite(select_pin, is_data);
  digitalWrite(read_pin, HIGH);
  digitalWrite(wide_enable, HIGH);
  const uint8_t lines = PIND >> 4 | PINB << 4;
  digitalWrite(wide_enable, LOW);
  digitalWrite(read_pin, LOW);
  return lines;
}

uint8_t read_byte(bool is_data) {
  const uint8_t lines = read_lines(is_data);
  return bus == wide ? lines : (lines & 0xf0) | read_lines(is_data) >> 4;
}

void send_without_waiting(uint8_t value, bool is_data) {
  strobe(value, is_data);
  if (bus != wide) {
    strobe(value << 4, is_data);
  }
}

void send(uint8_t value, bool is_data) {
  send_without_waiting(value, is_data);
  if (bus == wide) {
    while (read_byte(false) & 0x80) {
    }
  } else {
    delayMicroseconds(!is_data && value < 4 ? 1600 : 40);
  }
}

void print(const char* text) {
  while (*text != '\0') {
    send(*text++, true);
  }
}

void start(Bus chosen) {
  bus = chosen;
  for (uint8_t step = 0; step < 3; ++step) {
    strobe(0x30, false);
    delay(5);
  }
  if (bus != wide) {
    strobe(0x20, false);
    delay(1);
  }
  send(bus == wide ? 0x38 : 0x28, false);
  send(0x0c, false);
  send(0x01, false);
}

void obey(char command, const char* argument) {
  switch (command) {
    case 's':
      start(static_cast<Bus>(*argument));
      break;
    case 'p':
      print(argument);
      break;
    case 'c':
    case 'd':
      for (char* rest = const_cast<char*>(argument); *rest != '\0';) {
        send(strtoul(rest, &rest, 16), command == 'd');
      }
      break;
    case 'r':
      Serial.print(F("read "));
      Serial.println(read_byte(*argument == 'd'), HEX);
      break;
    case 'h':  // hastily
      send_without_waiting(0x01, false);
      print(argument);
      break;
    case 'b':
      backlight = *argument == '1' ? 0x08 : 0;
      send(0x0c, false);
      break;
    case 'x':
      Wire.requestFrom(backpack, uint8_t{1});
      Serial.print(F("ports "));
      Serial.println(Wire.read(), HEX);
      break;
    case 'l':
      is_counting = true;
      break;
    case 'a':
      Wire.beginTransmission(static_cast<uint8_t>(hexadecimal(argument)));
      Serial.println(Wire.endTransmission() == 0 ? F("present") : F("absent"));
      break;
  }
}

void setup() {
  Serial.begin(115200);
  Wire.begin();
  pinMode(select_pin, OUTPUT);
  pinMode(read_pin, OUTPUT);
  pinMode(narrow_enable, OUTPUT);
  pinMode(wide_enable, OUTPUT);
}

void loop() {
  obey_serial();
  if (is_counting) {
    send(0x01, false);
    send(0x80, false);
    print("Score: 30");
    send(0xc0, false);
    print("Go");
  }
}
