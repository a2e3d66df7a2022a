// Simon: repeat a growing series of colours, by keys or by buttons.
#include "firmware/hal/buttons.hpp"
#include "firmware/hal/clock.hpp"
#include "firmware/hal/noise.hpp"
#include "firmware/hal/uart.hpp"
#include "firmware/simon/input.hpp"
#include "firmware/simon/lights.hpp"
#include "firmware/simon/rules.hpp"
#include "firmware/simon/screen.hpp"

namespace simon {
namespace {

constexpr hal::Milliseconds gap_time = 200;
constexpr hal::Milliseconds memorising_time = 3000;
constexpr hal::Milliseconds time_between_rounds = 400;
constexpr hal::Milliseconds deaf_time_after_game = 1000;

void show_series(const Game& game) {
  show_round_heading(game);
  for (uint8_t index = 0; index < game.length(); ++index) {
    hal::sleep_for(gap_time);
    show_series_colour(game, index);
    flash(game.series(index));
  }
  hal::sleep_for(memorising_time);
}

// Asks for entries until the round is won or lost.
Verdict take_answer(Game& game) {
  show_answer_heading(game);
  discard_input();
  while (true) {
    show_prompt(game);
    const Entry entry = read_entry();
    const Verdict verdict = game.enter(entry);
    if (verdict == Verdict::invalid_key) {
      show_invalid_key();
      continue;
    }
    if (verdict == Verdict::joker_refused) {
      show_joker_refusal();
      continue;
    }
    show_entry(game.last_entry(), entry == Entry::joker);
    if (verdict != Verdict::wrong) {
      begin_echo(game.last_entry());
    }
    if (verdict != Verdict::right) {
      return verdict;
    }
  }
}

void end_game(const Game& game, Verdict verdict) {
  const hal::Milliseconds ended_at = hal::now();
  if (verdict == Verdict::wrong) {
    show_defeat(game);
    signal_mistake(game.last_entry());
  } else {
    show_victory(game);
    signal_victory();
  }
  while (hal::now() - ended_at <= deaf_time_after_game) {
    hal::sleep_until_interrupt();
  }
}

void play_game(hal::Random& random) {
  Game game;
  while (true) {
    game.start_round(random);
    show_series(game);
    const Verdict verdict = take_answer(game);
    if (verdict != Verdict::round_won) {
      end_game(game, verdict);
      return;
    }
    finish_echo();
    hal::sleep_for(time_between_rounds);
  }
}

}  // namespace
}  // namespace simon

int main() {
  hal::start_clock();
  hal::start_uart();
  hal::start_buttons();
  simon::start_lights();
  hal::Random random(hal::seed_from_noise());
  while (true) {
    simon::play_game(random);
    simon::discard_input();
    simon::show_replay_invitation();
    simon::read_entry();
  }
}
