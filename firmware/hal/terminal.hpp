// Text and ANSI control sequences for the terminal on the serial port.
#pragma once

#include <avr/pgmspace.h>
#include <stdint.h>

// A string literal that stays in flash. It can only be written inside a function.
#define TEXT(literal) (::hal::FlashText(PSTR(literal)))

namespace hal {

struct FlashText {
  // avr-gcc 5.4 loses a PSTR that initialises an aggregate.
  explicit FlashText(const char* flash_address) : address(flash_address) {}

  const char* address;
};

// A line feed is sent as CR LF.
void print(FlashText text);
void print_number(uint16_t number);

// Also resets the colours, and puts the cursor at the top left.
void clear_screen();
// Rows and columns count from 1.
void move_cursor(uint8_t row, uint8_t column);
// Selects a graphic rendition, such as 31 for red or 0 for plain text.
void set_style(uint8_t code);

}  // namespace hal
