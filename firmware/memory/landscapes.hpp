// What the scene looks like in each season.
#pragma once

#include <stdint.h>

#include "firmware/memory/sprite.hpp"

namespace memory {

constexpr uint8_t sky_band_count = 4;
constexpr uint8_t twinkle_phase_count = 3;

struct Twinkle {
  char glyph[4];
  Ink ink;
};

struct Landscape {
  // From the top down.
  Ink sky[sky_band_count];
  Ink hills;
  Ink ground;
  Sprite moon;
  // On the horizon.
  Sprite distant;
  // In front, once on each side.
  Sprite figure;
  Twinkle twinkles[twinkle_phase_count];
};

Landscape landscape_of(uint8_t season);

}  // namespace memory
