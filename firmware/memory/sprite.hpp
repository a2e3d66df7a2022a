// Small pictures, written in flash as rows of letters that each stand for a colour.
#pragma once

#include <stdint.h>

#include "firmware/memory/canvas.hpp"

namespace memory {

struct Sprite {
  const char* letters;
  uint8_t width;
  uint8_t height;

  // Transparent at a dot, and outside the sprite. A place before its corner may wrap around.
  Ink at(uint8_t x, uint8_t y) const {
    return x < width && y < height ? ink_of(pgm_read_byte(&letters[y * width + x])) : transparent;
  }

  static Ink ink_of(char letter);
};

template <unsigned size>
constexpr Sprite sprite_of(const char (&letters)[size], uint8_t width) {
  return {letters, width, static_cast<uint8_t>(size / width)};
}

}  // namespace memory
