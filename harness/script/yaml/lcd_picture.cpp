#include "harness/script/yaml/lcd_picture.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "simulator/support/error.hpp"

namespace avrhil::wokwi {
namespace {

// Wokwi's drawing is in millimetres, at 96 pixels to the inch.
constexpr double pixels_per_millimetre = 96 / 25.4;
struct Axis {
  double panel_per_cell;
  double cell_pitch;
  double dot_pitch;
  double dot_size;
};
constexpr Axis across{3.5125, 3.55, 0.6, 0.55};
constexpr Axis down{5.75, 5.95, 0.7, 0.65};
constexpr int dots_across = 5;
constexpr int dots_down = 8;

constexpr std::uint32_t panel_colour = 0x6cb201;
constexpr std::uint32_t clear_dot_colour = 0x67aa01;
constexpr std::uint32_t set_dot_colour = 0x000000;

// Where the dots lie along one axis of a picture.
class Scale {
 public:
  Scale(const Axis& axis, int cells)
      : axis_(axis),
        pixels_(static_cast<int>(std::ceil(cells * axis.panel_per_cell * pixels_per_millimetre))) {}

  int pixels() const { return pixels_; }
  // The pixel at a fraction of the way across a dot.
  int pixel(int cell, int dot, double fraction) const {
    const double place =
        cell * axis_.cell_pitch + dot * axis_.dot_pitch + fraction * axis_.dot_size;
    return static_cast<int>(place * pixels_per_millimetre);
  }

 private:
  Axis axis_;
  int pixels_;
};

Glyph glyph_at(const Hd44780& lcd, int row, int column) {
  std::optional<Glyph> glyph = lcd.dots(row, column);
  if (!glyph) {
    throw InputError(
        fmt::format("avrhil cannot draw the character at row {}, column {} of \"{}\"; "
                    "check it as text from a Lua scenario",
                    row + 1, column + 1, lcd.name()));
  }
  return *glyph;
}

template <typename Visit>
void for_each_dot(const Hd44780& lcd, const Visit& visit) {
  for (int row = 0; row < lcd.rows(); ++row) {
    for (int column = 0; column < lcd.columns(); ++column) {
      const Glyph glyph = glyph_at(lcd, row, column);
      for (int y = 0; y < dots_down; ++y) {
        for (int x = 0; x < dots_across; ++x) {
          visit(row, column, y, x, (glyph[y] >> (dots_across - 1 - x) & 1) != 0);
        }
      }
    }
  }
}

int contrast(std::uint32_t first, std::uint32_t second) {
  int largest = 0;
  for (const int shift : {16, 8, 0}) {
    largest = std::max(largest, std::abs(static_cast<int>(first >> shift & 0xFF) -
                                         static_cast<int>(second >> shift & 0xFF)));
  }
  return largest;
}

}  // namespace

Picture draw_lcd(const Hd44780& lcd) {
  const Scale horizontal(across, lcd.columns());
  const Scale vertical(down, lcd.rows());
  Picture picture{horizontal.pixels(), vertical.pixels()};
  picture.pixels.assign(picture.width * picture.height, panel_colour);
  for_each_dot(lcd, [&](int row, int column, int y, int x, bool is_set) {
    constexpr double near_edge = 0.25;
    constexpr double far_edge = 0.75;
    const int bottom = std::min(vertical.pixel(row, y, far_edge), picture.height - 1);
    const int right = std::min(horizontal.pixel(column, x, far_edge), picture.width - 1);
    for (int line = vertical.pixel(row, y, near_edge); line <= bottom; ++line) {
      for (int place = horizontal.pixel(column, x, near_edge); place <= right; ++place) {
        picture.pixels[line * picture.width + place] = is_set ? set_dot_colour : clear_dot_colour;
      }
    }
  });
  if (!lcd.is_backlit()) {
    for (std::uint32_t& pixel : picture.pixels) {
      pixel = pixel >> 1 & 0x7f7f7f;
    }
  }
  return picture;
}

std::optional<std::string> compare_lcd(const Hd44780& lcd, const Picture& reference) {
  const Scale horizontal(across, lcd.columns());
  const Scale vertical(down, lcd.rows());
  // Between the first two cells there is only the panel, whatever colours the diagram chose.
  const std::uint32_t panel = reference.pixels.at(horizontal.pixel(0, dots_across, 0.5));
  constexpr int least_contrast = 32;
  constexpr int least_backlight = 0xA0;
  std::optional<std::string> difference;
  for_each_dot(lcd, [&](int row, int column, int y, int x, bool is_set) {
    const int line = vertical.pixel(row, y, 0.5);
    const int place = horizontal.pixel(column, x, 0.5);
    // A panel of four rows is a little shorter than they are, and cuts off their last dots.
    if (difference || line >= reference.height || place >= reference.width) {
      return;
    }
    const std::uint32_t pixel = reference.pixels[line * reference.width + place];
    if (is_set != (contrast(pixel, panel) >= least_contrast)) {
      difference = fmt::format("the character at row {}, column {} differs", row + 1, column + 1);
    }
  });
  const int brightness = contrast(panel, 0);
  if (!difference && brightness >= least_contrast &&
      lcd.is_backlit() != (brightness >= least_backlight)) {
    difference = lcd.is_backlit() ? "the backlight is on" : "the backlight is off";
  }
  return difference;
}

}  // namespace avrhil::wokwi
