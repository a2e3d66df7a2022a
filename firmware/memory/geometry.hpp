// Places on the screen. A character cell shows two square pixels, one above the other.
#pragma once

#include <stdint.h>

namespace memory {

constexpr uint8_t screen_columns = 80;
constexpr uint8_t screen_rows = 24;

// Counted from 0. The cell's pixels are (column, 2 * row) and (column, 2 * row + 1).
struct Cell {
  uint8_t row;
  uint8_t column;
};

struct Area {
  uint8_t row;
  uint8_t column;
  uint8_t height;
  uint8_t width;

  constexpr bool holds(Cell cell) const {
    return cell.row >= row && cell.row < row + height && cell.column >= column &&
           cell.column < column + width;
  }
};

// All but the two status lines.
constexpr Area stage = {1, 0, screen_rows - 2, screen_columns};

}  // namespace memory
