#include "firmware/memory/star_field.hpp"

namespace memory {
namespace {

bool is_apart(Cell cell, const Cell* stars, uint8_t count) {
  for (uint8_t index = 0; index < count; ++index) {
    const int across = cell.column - stars[index].column;
    const int down = 2 * (cell.row - stars[index].row);
    if (across * across + down * down < least_star_distance * least_star_distance) {
      return false;
    }
  }
  return true;
}

}  // namespace

uint8_t scatter_stars(Cell (&stars)[most_stars], Area sky, bool (*is_clear)(Cell),
                      hal::Random& random) {
  // A narrow sky cannot hold them all, so the search must give up.
  constexpr uint8_t most_tries = 200;
  uint8_t count = 0;
  for (uint8_t tries = 0; tries < most_tries && count < most_stars; ++tries) {
    Cell cell = {sky.row, sky.column};
    cell.row += random.below(sky.height);
    cell.column += random.below(sky.width);
    if (is_clear(cell) && is_apart(cell, stars, count)) {
      stars[count++] = cell;
    }
  }
  return count;
}

}  // namespace memory
