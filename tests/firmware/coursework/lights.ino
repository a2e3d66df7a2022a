// Drives an RGB LED by PWM, a servo from Timer1, and a chain of WS2812s.
#include "commands.h"

const uint8_t colour_pins[] = {3, 5, 6};
const uint8_t servo_pin = 9;
const uint8_t pixel_pin = 8;  // PB0

// At 16 MHz a 0 is high for 6 cycles, and a 1 for 13.
void send_pixel_byte(uint8_t value) {
  for (uint8_t bit = 0; bit < 8; ++bit, value <<= 1) {
    asm volatile(
        "sbi %[port], 0\n nop\n nop\n nop\n"
        "sbrs %[value], 7\n cbi %[port], 0\n"
        "nop\n nop\n nop\n nop\n nop\n nop\n"
        "cbi %[port], 0\n" ::[port] "I"(_SFR_IO_ADDR(PORTB)),
        [value] "r"(value));
  }
}

// Colours as RRGGBB, with spaces between.
void show_pixels(const char* text) {
  uint32_t colours[9];
  uint8_t count = 0;
  for (char* rest = const_cast<char*>(text); *rest != '\0' && count < 9;) {
    colours[count++] = strtoul(rest, &rest, 16);
  }
  noInterrupts();
  for (uint8_t index = 0; index < count; ++index) {
    send_pixel_byte(colours[index] >> 8);
    send_pixel_byte(colours[index] >> 16);
    send_pixel_byte(colours[index]);
  }
  interrupts();
  delayMicroseconds(60);
}

void obey(char command, const char* argument) {
  switch (command) {
    case 'c':
      for (uint8_t index = 0; index < 3; ++index) {
        analogWrite(colour_pins[index], hexadecimal(argument) >> (16 - 8 * index) & 0xff);
      }
      break;
    case 's':  // in microseconds, 50 times a second
      TCCR1A = _BV(COM1A1) | _BV(WGM11);
      TCCR1B = _BV(WGM13) | _BV(WGM12) | _BV(CS11);
      ICR1 = 39999;
      OCR1A = 2 * atoi(argument) - 1;
      break;
    case 'p':
      show_pixels(argument);
      break;
    case 'g':  // a glimpse, too short to see
      show_pixels("ffffff");
      show_pixels("0");
      break;
  }
}

void setup() {
  Serial.begin(115200);
  pinMode(servo_pin, OUTPUT);
  pinMode(pixel_pin, OUTPUT);
}

void loop() {
  obey_serial();
}
