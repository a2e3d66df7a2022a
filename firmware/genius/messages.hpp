// Everything that Genius says on the serial port.
#pragma once

#include <stdint.h>

#include "score_table.hpp"

namespace genius {

void print_menu();
void print_difficulty(uint8_t difficulty);
void print_bonus_tease();

void print_level(uint16_t level);
void print_answer_prompt();
void print_right_answer();
void print_wrong_answer();
void print_time_up();

void print_game_over(uint16_t score);
void print_scores(const ScoreTable& table, int8_t players_rank);
void print_replay_question();
void print_farewell();

}  // namespace genius
