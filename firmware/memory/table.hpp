// Draws the cards and the cursor, and finds the card under a click.
#pragma once

#include <stdint.h>

#include "firmware/memory/canvas.hpp"
#include "firmware/memory/rules.hpp"

namespace memory {

// Paints the whole stage, with the cursor on the first card. `game` must outlive the table's use.
void lay_table(const Game& game, uint8_t season, Picture behind);
// The free columns on each side of a grid and its cursor.
uint8_t margin_beside(uint8_t columns);

void draw_card(uint8_t index);
// Draws nothing if the cursor is already there.
void draw_cursor(uint8_t index);
// Paints the backdrop over the cards.
void clear_table();

// no_card between the cards and around them.
uint8_t card_at(Cell cell);

}  // namespace memory
