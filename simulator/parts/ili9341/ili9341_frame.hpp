// What the panel of an ILI9341 makes of its memory.
#pragma once

#include "simulator/parts/ili9341/ili9341_memory.hpp"
#include "simulator/parts/picture_frame.hpp"

namespace avrhil {

// What differs between the modules of an ILI9341 and those of an ST7789, which obey alike.
struct ColourPanel {
  // Its glass lies the other way up, shows the inverse, and has stripes that begin with red.
  bool is_st7789 = false;
  int rows = Ili9341Memory::rows;  // it shows the first of the memory's

  bool operator==(const ColourPanel&) const = default;
};

// All that decides where, and whether, the memory is seen.
struct Ili9341View {
  bool is_awake = false;
  bool is_on = false;
  bool is_inverse = false;
  bool has_eight_colours = false;
  bool sends_red_first = false;  // the BGR bit, since the panel's stripes begin with blue
  bool mirrors_columns = false;
  bool mirrors_rows = false;
  int fixed_rows = 0;
  int scrolling_rows = Ili9341Memory::rows;
  int scroll_start = 0;
  int rotation = 0;         // the module is held in the way that setRotation(this) is meant for
  bool is_mounted = false;  // so that the firmware cannot change that
  ColourPanel panel;

  bool is_dark() const { return !is_awake || !is_on; }
  bool operator==(const Ili9341View&) const = default;
};

struct Ili9341Frame final : PictureFrame {
  Ili9341Frame(Ili9341Memory its_memory, const Ili9341View& its_view, Cycles its_view_since);

  Dot dot(int x, int y) const override;
  std::string why_dark() const override;
  bool has_colours() const override { return true; }
  bool can_turn() const override { return !view.is_mounted; }
  Picture picture() const override;

  Ili9341Memory memory;
  Ili9341View view;
  Cycles view_since;

 private:
  Ili9341Memory::Cell cell_at(int x, int y) const;
  std::uint32_t colour_of(std::uint32_t stored) const;
};

}  // namespace avrhil
