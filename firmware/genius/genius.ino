// Genius: repeat a sequence of colours that is drawn anew, one longer, at each level.
#include <avr/sleep.h>

#include "input.hpp"
#include "messages.hpp"
#include "music.hpp"
#include "panel.hpp"
#include "rules.hpp"
#include "score_store.hpp"

using namespace genius;

enum class State : uint8_t { start_game, play_level, game_over, play_again, end_game };

constexpr uint16_t pause_before_level_ms = 400;

State state = State::start_game;
Sequence colours(1);
uint8_t difficulty = 1;
uint16_t level = 1;

uint32_t seed_from_noise() {
  // Only the lowest bit or two of a reading is noise.
  uint32_t seed = 0;
  for (uint8_t reading = 0; reading < 32; ++reading) {
    seed = seed * 31 + analogRead(A0);
  }
  return seed;
}

State start_game() {
  print_menu();
  difficulty = difficulty_for(read_choice());
  level = 1;
  print_difficulty(difficulty);
  play_start_jingle();
  if (difficulty != bonus_difficulty) {
    return State::play_level;
  }
  print_bonus_tease();
  play_bonus_tune();
  discard_serial_input();
  return State::play_again;
}

void show_sequence() {
  const uint16_t step = step_ms(difficulty);
  for (uint16_t shown = 0; shown < level; ++shown) {
    light_colour(colours.next());
    delay(step);
    discard_serial_input();
    darken();
    delay(step);
  }
}

State play_level() {
  print_level(level);
  delay(pause_before_level_ms);
  // The answer keeps a copy of the generator, and so draws the colours that are about to show.
  Answer answer(colours, level);
  show_sequence();
  print_answer_prompt();
  if (!read_answer(answer)) {
    print_time_up();
    return State::game_over;
  }
  if (!answer.is_right()) {
    print_wrong_answer();
    play_wrong_answer();
    return State::game_over;
  }
  print_right_answer();
  play_right_answer();
  ++level;
  return State::play_level;
}

State game_over() {
  const uint16_t score = level - 1;
  print_game_over(score);
  ScoreTable table = load_scores();
  const int8_t rank = table.insert(score);
  if (rank != not_ranked) {
    save_scores(table);
  }
  play_game_over();
  discard_serial_input();
  print_scores(table, rank);
  return State::play_again;
}

State play_again() {
  print_replay_question();
  return read_choice() == 1 ? State::start_game : State::end_game;
}

void end_game() {
  print_farewell();
  play_closing_tune();
  Serial.end();
  set_sleep_mode(SLEEP_MODE_PWR_DOWN);
  noInterrupts();
  while (true) {
    sleep_mode();
  }
}

void setup() {
  start_panel();
  start_buttons();
  colours = Sequence(seed_from_noise());
  Serial.begin(9600);
}

void loop() {
  switch (state) {
    case State::start_game:
      state = start_game();
      break;
    case State::play_level:
      state = play_level();
      break;
    case State::game_over:
      state = game_over();
      break;
    case State::play_again:
      state = play_again();
      break;
    case State::end_game:
      end_game();
  }
}
