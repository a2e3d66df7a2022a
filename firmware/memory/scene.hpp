// The scenery around the cards. It is decoration: only main.cpp knows of it.
#pragma once

#include <stdint.h>

#include "firmware/hal/random.hpp"
#include "firmware/memory/canvas.hpp"

namespace memory {

// Keeps the figures and the stars within `margin` columns of the screen's sides.
void arrange_scene(uint8_t season, uint8_t margin, hal::Random& random);
Ink scene_pixel(uint8_t x, uint8_t y);
// Stars are characters, drawn over the painted scene.
void draw_stars();
// Changes one star, when it is time to.
void twinkle();

}  // namespace memory
