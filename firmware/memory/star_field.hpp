// Scatters stars at random, none near another. It touches no register.
#pragma once

#include <stdint.h>

#include "firmware/hal/random.hpp"
#include "firmware/memory/geometry.hpp"

namespace memory {

constexpr uint8_t most_stars = 18;
// In pixels: a column is one, a row is two.
constexpr uint8_t least_star_distance = 5;

// Places stars in cells of `sky` that pass `is_clear`, and returns how many found room.
uint8_t scatter_stars(Cell (&stars)[most_stars], Area sky, bool (*is_clear)(Cell),
                      hal::Random& random);

}  // namespace memory
