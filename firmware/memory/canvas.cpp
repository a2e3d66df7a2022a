#include "firmware/memory/canvas.hpp"

#include "firmware/hal/uart.hpp"

namespace memory {
namespace {

// A change of colour costs as many bytes as four cells, so the terminal's colours are tracked.
Ink current_ink = transparent;
Ink current_paper = transparent;

void select_colour(Ink& current, Ink wanted, char layer) {
  if (current == wanted) {
    return;
  }
  current = wanted;
  hal::print(TEXT("\033["));
  hal::send(layer);
  hal::print(TEXT("8;5;"));
  hal::print_number(wanted);
  hal::send('m');
}

void set_ink(Ink ink) {
  select_colour(current_ink, ink, '3');
}

void set_paper(Ink paper) {
  select_colour(current_paper, paper, '4');
}

void paint_cell(Ink top, Ink bottom) {
  if (top == bottom && top == current_ink && top != current_paper) {
    hal::print(TEXT("█"));
  } else if (top == bottom) {
    set_paper(top);
    hal::send(' ');
  } else if (top == current_paper || bottom == current_ink) {
    set_pen(bottom, top);
    hal::print(TEXT("▄"));
  } else {
    set_pen(top, bottom);
    hal::print(TEXT("▀"));
  }
}

}  // namespace

void start_canvas() {
  hal::clear_screen();
  hal::print(TEXT("\033[?25l\033[?1000h\033[?1006h"));
}

void paint(Area area, Picture picture) {
  for (uint8_t row = area.row; row < area.row + area.height; ++row) {
    move_to({row, area.column});
    for (uint8_t x = area.column; x < area.column + area.width; ++x) {
      paint_cell(picture(x, 2 * row), picture(x, 2 * row + 1));
    }
  }
}

void set_pen(Ink ink, Ink paper) {
  set_ink(ink);
  set_paper(paper);
}

void move_to(Cell cell) {
  hal::move_cursor(cell.row + 1, cell.column + 1);
}

void repeat(hal::FlashText text, uint8_t times) {
  for (; times > 0; --times) {
    hal::print(text);
  }
}

uint8_t width_of(hal::FlashText text) {
  uint8_t width = 0;
  // NOLINTNEXTLINE(bugprone-infinite-loop): the condition reads the next byte
  for (const char* next = text.address; const uint8_t byte = pgm_read_byte(next); ++next) {
    const bool continues_character = (byte & 0xC0) == 0x80;
    width += continues_character ? 0 : 1;
  }
  return width;
}

void print_centred(Area line, hal::FlashText text) {
  const uint8_t spare = line.width - width_of(text);
  move_to({line.row, line.column});
  repeat(TEXT(" "), spare / 2);
  hal::print(text);
  repeat(TEXT(" "), spare - spare / 2);
}

}  // namespace memory
