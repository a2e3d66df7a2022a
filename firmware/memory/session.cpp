#include "firmware/memory/session.hpp"

#include "firmware/hal/clock.hpp"
#include "firmware/memory/signals.hpp"
#include "firmware/memory/status.hpp"
#include "firmware/memory/table.hpp"

namespace memory {
namespace {

constexpr hal::Milliseconds viewing_time = 1000;

}  // namespace

void Session::run() {
  Screen screen = Screen::game;
  while (true) {
    // Painting a screen takes too long for a tune to go on meanwhile.
    give_signal(Signal::none);
    switch (screen) {
      case Screen::game:
        screen = play_game();
        break;
      case Screen::ending:
        screen = show_ending();
        break;
      case Screen::menu:
        screen = show_menu();
        break;
    }
  }
}

void Session::idle() {
  update_signal();
  backdrop_.animate();
  hal::sleep_until_interrupt();
}

Command Session::wait_for_command() {
  while (true) {
    const Command command = poll_command();
    if (command.action != Action::none) {
      return command;
    }
    idle();
  }
}

void Session::ignore_input_for_a_second() {
  const hal::Milliseconds start = hal::now();
  while (hal::now() - start < viewing_time) {
    poll_command();
    idle();
  }
  discard_input();
}

void Session::start_game() {
  game_.start(hal::from_flash(difficulties[options_.difficulty]), random_);
  cursor_ = 0;
  backdrop_.arrange(options_.season, margin_beside(game_.columns()), random_);
  lay_table(game_, options_.season, backdrop_.picture);
  backdrop_.decorate();
  draw_status_lines(game_, options_.difficulty);
}

Session::Screen Session::play_game() {
  start_game();
  while (!game_.is_won() && !game_.is_lost()) {
    const Command command = poll_command();
    switch (command.action) {
      case Action::none:
        // Only now, so that a burst of arrow keys does not hold up the flip that follows it.
        draw_cursor(cursor_);
        idle();
        break;
      case Action::flip:
        flip(cursor_);
        break;
      case Action::click:
        flip(card_at(command.clicked));
        break;
      case Action::new_game:
        // A held key repeats faster than the table can be laid.
        discard_input();
        return Screen::game;
      case Action::menu:
        return Screen::menu;
      default:
        move_cursor(command.action);
    }
  }
  if (game_.is_won()) {
    ignore_input_for_a_second();
  }
  return Screen::ending;
}

void Session::move_cursor(Action direction) {
  const uint8_t columns = game_.columns();
  if (direction == Action::up && cursor_ >= columns) {
    cursor_ -= columns;
  } else if (direction == Action::down && cursor_ / columns + 1 < game_.rows()) {
    cursor_ += columns;
  } else if (direction == Action::left && cursor_ % columns > 0) {
    --cursor_;
  } else if (direction == Action::right && cursor_ % columns + 1 < columns) {
    ++cursor_;
  }
}

void Session::flip(uint8_t index) {
  const uint8_t first = game_.first_turned();
  const Flip result = game_.flip(index);
  if (result == Flip::ignored) {
    return;
  }
  give_signal(Signal::flip);
  draw_card(index);
  draw_caption(game_.card(index), options_.season);
  if (result == Flip::match) {
    give_signal(Signal::match);
    draw_pairs(game_);
  } else if (result == Flip::miss) {
    show_miss(first, index);
  }
}

void Session::show_miss(uint8_t first, uint8_t second) {
  give_signal(Signal::miss);
  draw_attempts(game_);
  ignore_input_for_a_second();
  give_signal(Signal::none);
  game_.turn_back();
  draw_card(first);
  draw_card(second);
  clear_caption();
}

Session::Screen Session::show_ending() {
  clear_caption();
  clear_table();
  draw_end_screen(game_);
  discard_input();
  give_signal(game_.is_won() ? Signal::victory : Signal::defeat);
  bool menu_is_chosen = false;
  while (true) {
    draw_end_buttons(menu_is_chosen);
    const Command command = wait_for_command();
    const Action action = command.action;
    if (action == Action::flip) {
      return menu_is_chosen ? Screen::menu : Screen::game;
    }
    if (action == Action::new_game || command.clicks(replay_button)) {
      return Screen::game;
    }
    if (action == Action::menu || command.clicks(menu_button)) {
      return Screen::menu;
    }
    if (action == Action::left || action == Action::right) {
      menu_is_chosen = action == Action::right;
    }
  }
}

void Session::paint_menu() {
  backdrop_.arrange(options_.season, margin_beside(dialog_card_columns), random_);
  paint(stage, backdrop_.picture);
  backdrop_.decorate();
  draw_menu();
}

void Session::choose_options(Command command) {
  const Options before = options_;
  for (uint8_t index = 0; index < difficulty_count; ++index) {
    if (command.clicks(difficulty_area(index)) ||
        (command.action == Action::up && index + 1 == before.difficulty) ||
        (command.action == Action::down && index == before.difficulty + 1)) {
      options_.difficulty = index;
    }
  }
  for (uint8_t index = 0; index < season_count; ++index) {
    if (command.clicks(season_area(index)) ||
        (command.action == Action::left && index + 1 == before.season) ||
        (command.action == Action::right && index == before.season + 1)) {
      options_.season = index;
    }
  }
  if (options_.season != before.season) {
    paint_menu();
  }
  if (options_.season != before.season || options_.difficulty != before.difficulty) {
    draw_menu_choices(options_);
  }
}

Session::Screen Session::show_menu() {
  draw_bare_status_lines();
  paint_menu();
  draw_menu_choices(options_);
  while (true) {
    const Command command = wait_for_command();
    if (command.action == Action::flip || command.action == Action::new_game ||
        command.clicks(play_button)) {
      return Screen::game;
    }
    choose_options(command);
  }
}

}  // namespace memory
