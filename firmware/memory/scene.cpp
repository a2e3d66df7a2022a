#include "firmware/memory/scene.hpp"

#include "firmware/hal/clock.hpp"
#include "firmware/hal/flash.hpp"
#include "firmware/hal/uart.hpp"
#include "firmware/memory/landscapes.hpp"
#include "firmware/memory/star_field.hpp"

namespace memory {
namespace {

constexpr hal::Milliseconds twinkle_interval = 140;

// Heights are in pixels from the top of the screen.
constexpr uint8_t sky_band_height = 8;
constexpr uint8_t hills_top = 29;
constexpr uint8_t ground_top = 35;
constexpr uint8_t distant_foot = 33;
constexpr uint8_t figure_foot = 45;
constexpr uint8_t moon_top = 5;
constexpr Area starry_sky = {stage.row, 0, 11, screen_columns};

// One period of the rolling outline that hills and ground share.
const uint8_t wave[] PROGMEM = {0, 0, 0, 1, 1, 2, 2, 3, 3, 3, 3, 2, 2, 1, 1, 0};

Landscape landscape;
uint8_t side_width = 0;
// Negative where a wide grid pushes the figure partly off the screen.
int8_t figure_left = 0;

Cell stars[most_stars];
uint8_t phases[most_stars];
uint8_t star_count = 0;
// A generator of its own, so that the next deal does not depend on how long the stars twinkled.
hal::Random chance(0);
hal::Milliseconds twinkled_at = 0;

uint8_t wave_at(uint8_t x) {
  return hal::from_flash(wave[x / 2 % sizeof wave]);
}

// The two sides mirror each other.
uint8_t from_nearest_side(uint8_t x) {
  return x < screen_columns / 2 ? x : screen_columns - 1 - x;
}

Ink sky_at(uint8_t y) {
  const uint8_t band = y / sky_band_height;
  return landscape.sky[band < sky_band_count ? band : sky_band_count - 1];
}

Ink sprites_at(uint8_t x, uint8_t y) {
  const uint8_t inward = from_nearest_side(x);
  if (inward >= side_width) {
    return transparent;
  }
  const Sprite& figure = landscape.figure;
  if (const Ink ink = figure.at(inward - figure_left, y + figure.height - figure_foot)) {
    return ink;
  }
  const Sprite& distant = landscape.distant;
  const bool has_room = side_width >= figure.width + distant.width / 2;
  if (const Ink ink = has_room ? distant.at(inward, y + distant.height - distant_foot) : 0) {
    return ink;
  }
  return landscape.moon.at(x + landscape.moon.width + side_width / 4 - screen_columns,
                           y - moon_top);
}

bool is_clear_sky(Cell cell) {
  return from_nearest_side(cell.column) < side_width &&
         sprites_at(cell.column, 2 * cell.row) == transparent &&
         sprites_at(cell.column, 2 * cell.row + 1) == transparent;
}

void draw_star(uint8_t index) {
  const Twinkle& look = landscape.twinkles[phases[index]];
  move_to(stars[index]);
  set_pen(look.ink, sky_at(2 * stars[index].row));
  for (const char* next = look.glyph; *next != '\0'; ++next) {
    hal::send(*next);
  }
}

}  // namespace

void arrange_scene(uint8_t season, uint8_t margin, hal::Random& random) {
  landscape = landscape_of(season);
  side_width = margin;
  const int8_t spare = margin - landscape.figure.width;
  figure_left = spare > 0 ? spare - 1 : spare / 2;
  chance = hal::Random(random.next());
  star_count = scatter_stars(stars, starry_sky, is_clear_sky, chance);
  for (uint8_t& phase : phases) {
    phase = chance.below(twinkle_phase_count);
  }
}

Ink scene_pixel(uint8_t x, uint8_t y) {
  if (const Ink ink = sprites_at(x, y)) {
    return ink;
  }
  if (y < hills_top + wave_at(x)) {
    return sky_at(y);
  }
  return y < ground_top + wave_at(x / 2 + 10) ? landscape.hills : landscape.ground;
}

void draw_stars() {
  for (uint8_t index = 0; index < star_count; ++index) {
    draw_star(index);
  }
}

void twinkle() {
  if (star_count == 0 || hal::now() - twinkled_at < twinkle_interval) {
    return;
  }
  twinkled_at = hal::now();
  const uint8_t index = chance.below(star_count);
  phases[index] = (phases[index] + 1) % twinkle_phase_count;
  draw_star(index);
}

}  // namespace memory
