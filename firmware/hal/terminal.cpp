#include "firmware/hal/terminal.hpp"

#include "firmware/hal/uart.hpp"

namespace hal {

void print(FlashText text) {
  // NOLINTNEXTLINE(bugprone-infinite-loop): the condition reads the next byte
  for (const char* next = text.address; const char byte = pgm_read_byte(next); ++next) {
    if (byte == '\n') {
      send('\r');
    }
    send(byte);
  }
}

void print_number(uint16_t number) {
  if (number >= 10) {
    print_number(number / 10);
  }
  send('0' + number % 10);
}

void clear_screen() {
  print(TEXT("\033[0m\033[2J\033[H"));
}

void move_cursor(uint8_t row, uint8_t column) {
  print(TEXT("\033["));
  print_number(row);
  send(';');
  print_number(column);
  send('H');
}

void set_style(uint8_t code) {
  print(TEXT("\033["));
  print_number(code);
  send('m');
}

}  // namespace hal
