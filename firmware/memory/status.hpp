// The lines above and below the stage: title, the turned card's name, pairs and attempts.
#pragma once

#include <stdint.h>

#include "firmware/memory/rules.hpp"

namespace memory {

void draw_status_lines(const Game& game, uint8_t difficulty);
// Only the title, for the menu.
void draw_bare_status_lines();

// Names a card in words, for players who cannot tell its colour.
void draw_caption(Card card, uint8_t season);
void clear_caption();
void draw_pairs(const Game& game);
void draw_attempts(const Game& game);

}  // namespace memory
