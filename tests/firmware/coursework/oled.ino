// Drives SSD1306s through the TWI, through bit-banged I2C, and through SPI.
#include <SPI.h>
#include <Wire.h>

#include "commands.h"

const uint8_t address = 0x3c;
const uint8_t soft_data = 2;
const uint8_t soft_clock = 3;
const uint8_t data_or_command = 9;
const uint8_t chip_select = 10;

enum Bus : char { twi = 't', soft = 'b', spi = 's' };
Bus bus = twi;

void let_go(uint8_t pin, bool high) {
  pinMode(pin, high ? INPUT : OUTPUT);
}

void bang(uint8_t value) {
  for (int8_t bit = 7; bit >= -1; --bit) {
    let_go(soft_data, bit < 0 || bitRead(value, bit));
    let_go(soft_clock, true);
    if (bit < 0 && digitalRead(soft_data) == HIGH) {
      Serial.println(F("no acknowledge"));
    }
    let_go(soft_clock, false);
  }
}

void send(uint8_t value, bool is_data) {
  const uint8_t control = is_data ? 0x40 : 0;
  if (bus == spi) {
    digitalWrite(data_or_command, is_data);
    digitalWrite(chip_select, LOW);
    SPI.transfer(value);
    digitalWrite(chip_select, HIGH);
  } else if (bus == twi) {
    Wire.beginTransmission(address);
    Wire.write(control);
    Wire.write(value);
    Wire.endTransmission();
  } else {
    let_go(soft_data, false);
    let_go(soft_clock, false);
    bang(address << 1);
    bang(control);
    bang(value);
    let_go(soft_data, false);
    let_go(soft_clock, true);
    let_go(soft_data, true);
  }
}

void obey(char command, const char* argument) {
  if (command == 'b') {
    bus = static_cast<Bus>(*argument);
    return;
  }
  for (char* rest = const_cast<char*>(argument); *rest != '\0';) {
    send(strtoul(rest, &rest, 16), command == 'd');
  }
}

void setup() {
  Serial.begin(115200);
  Wire.begin();
  Wire.setClock(400000);
  SPI.begin();
  pinMode(data_or_command, OUTPUT);
}

void loop() {
  obey_serial();
}
