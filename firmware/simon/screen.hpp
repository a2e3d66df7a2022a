// Everything that Simon writes on the terminal.
#pragma once

#include "firmware/simon/rules.hpp"

namespace simon {

void show_round_heading(const Game& game);
void show_series_colour(const Game& game, uint8_t index);

// Clears the series away, and returns once the terminal has been told all of it.
void show_answer_heading(const Game& game);
void show_prompt(const Game& game);
void show_entry(Colour colour, bool by_joker);
void show_invalid_key();
void show_joker_refusal();

void show_defeat(const Game& game);
void show_victory(const Game& game);
void show_replay_invitation();

}  // namespace simon
