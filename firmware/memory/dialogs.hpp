// Draws the menu and the two end screens, and finds what a click on them means.
#pragma once

#include <stdint.h>

#include "firmware/memory/geometry.hpp"
#include "firmware/memory/rules.hpp"

namespace memory {

struct Options {
  uint8_t difficulty;
  uint8_t season;
};

// A dialog is as wide as a grid of this many columns.
constexpr uint8_t dialog_card_columns = 4;

void draw_menu();
void draw_menu_choices(Options options);
Area difficulty_area(uint8_t difficulty);
Area season_area(uint8_t season);
constexpr Area play_button = {17, 33, 1, 13};

void draw_end_screen(const Game& game);
void draw_end_buttons(bool menu_is_chosen);
constexpr Area replay_button = {18, 25, 1, 13};
constexpr Area menu_button = {18, 41, 1, 13};

}  // namespace memory
