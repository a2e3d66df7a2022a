#include "simulator/parts/ili9341/ili9341_frame.hpp"

#include <algorithm>
#include <utility>

namespace avrhil {

Ili9341Frame::Ili9341Frame(Ili9341Memory its_memory, const Ili9341View& its_view,
                           Cycles its_view_since)
    : PictureFrame(its_view.rotation % 2 == 0 ? Ili9341Memory::columns : its_view.panel.rows,
                   its_view.rotation % 2 == 0 ? its_view.panel.rows : Ili9341Memory::columns),
      memory(std::move(its_memory)),
      view(its_view),
      view_since(its_view_since) {}

// With its pins at the bottom, the panel has the memory's first column on the right.
inline Ili9341Memory::Cell Ili9341Frame::cell_at(int x, int y) const {
  const bool is_landscape = view.rotation % 2 != 0;
  int column = is_landscape ? y : x;
  int row = is_landscape ? x : y;
  if ((view.rotation == 0 || view.rotation == 3) != view.mirrors_columns) {
    column = Ili9341Memory::columns - 1 - column;
  }
  if ((view.rotation >= 2) != (view.mirrors_rows != view.panel.is_st7789)) {
    row = view.panel.rows - 1 - row;
  }
  if (view.scroll_start > view.fixed_rows && row >= view.fixed_rows &&
      row < view.fixed_rows + view.scrolling_rows) {
    row = view.fixed_rows + (row + view.scroll_start - 2 * view.fixed_rows) % view.scrolling_rows;
  }
  return memory.at(column, row % Ili9341Memory::rows);
}

std::uint32_t Ili9341Frame::colour_of(std::uint32_t stored) const {
  const bool has_red_first = view.sends_red_first != view.panel.is_st7789;
  std::uint32_t colour = 0;
  for (int part = 0; part < 3 && !view.is_dark(); ++part) {
    std::uint32_t level = stored >> 6 * (has_red_first ? 2 - part : part) & 0x3f;
    level = view.has_eight_colours ? level / 32 * 0x3f : level;
    level ^= view.is_inverse != view.panel.is_st7789 ? 0x3f : 0;
    colour = colour << 8 | level << 2 | level >> 4;
  }
  return colour;
}

PictureFrame::Dot Ili9341Frame::dot(int x, int y) const {
  const Ili9341Memory::Cell cell = cell_at(x, y);
  return {colour_of(cell.colour), std::max<Cycles>(cell.written_at, view_since)};
}

std::string Ili9341Frame::why_dark() const {
  if (!view.is_awake) {
    return "the display is asleep";
  }
  return view.is_on ? "" : "the display is off";
}

// Most dots are like the one before, and a frame is drawn for each state, so that saves much time.
Picture Ili9341Frame::picture() const {
  Picture picture{width, height,
                  std::vector<std::uint32_t>(Ili9341Memory::columns * view.panel.rows)};
  std::uint32_t* pixel = picture.pixels.data();
  std::uint32_t stored = 0;
  std::uint32_t colour = colour_of(stored);
  for (int y = 0; y < height; ++y) {
    for (int x = 0; x < width; ++x) {
      if (const std::uint32_t next = cell_at(x, y).colour; next != stored) {
        stored = next;
        colour = colour_of(stored);
      }
      *pixel++ = colour;
    }
  }
  return picture;
}

}  // namespace avrhil
