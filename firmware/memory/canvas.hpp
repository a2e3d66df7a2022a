// Draws pixels and text straight onto the terminal, as no frame buffer fits in RAM.
#pragma once

#include <stdint.h>

#include "firmware/hal/terminal.hpp"
#include "firmware/memory/geometry.hpp"

namespace memory {

// A number in xterm's palette. Only 16 and up are used: the others vary with the user's theme.
using Ink = uint8_t;
constexpr Ink transparent = 0;

// A picture is a function from a pixel's place to its colour.
using Picture = Ink (*)(uint8_t x, uint8_t y);

// Clears the screen, hides its cursor and asks for mouse reports.
void start_canvas();
void paint(Area area, Picture picture);

void set_pen(Ink ink, Ink paper);
void move_to(Cell cell);
void repeat(hal::FlashText text, uint8_t times);
// In cells.
uint8_t width_of(hal::FlashText text);
// Fills one row of the area with the text in its middle.
void print_centred(Area line, hal::FlashText text);

}  // namespace memory
