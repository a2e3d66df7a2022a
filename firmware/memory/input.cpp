#include "firmware/memory/input.hpp"

#include "firmware/hal/buttons.hpp"
#include "firmware/hal/keyboard.hpp"

namespace memory {
namespace {

using Kind = hal::Key::Kind;

char previous_character = 0;

Action action_of_character(char character) {
  switch (character) {
    case '\n':
      return previous_character == '\r' ? Action::none : Action::flip;
    case '\r':
    case ' ':
      return Action::flip;
    case 'n':
    case 'N':
      return Action::new_game;
    case 'm':
    case 'M':
      return Action::menu;
    default:
      return Action::none;
  }
}

Action action_of(const hal::Key& key) {
  switch (key.kind) {
    case Kind::up:
      return Action::up;
    case Kind::down:
      return Action::down;
    case Kind::left:
      return Action::left;
    case Kind::right:
      return Action::right;
    case Kind::click:
      return Action::click;
    case Kind::character:
      return action_of_character(key.character);
    default:
      return Action::none;
  }
}

}  // namespace

Command poll_command() {
  const int8_t button = hal::poll_buttons();
  if (button != hal::no_button) {
    return {static_cast<Action>(button), {}};
  }
  for (hal::Key key = hal::poll_keyboard(); key.kind != Kind::none; key = hal::poll_keyboard()) {
    const Action action = action_of(key);
    previous_character = key.character;
    if (action != Action::none) {
      return {action, {static_cast<uint8_t>(key.row - 1), static_cast<uint8_t>(key.column - 1)}};
    }
  }
  return {Action::none, {}};
}

void discard_input() {
  hal::discard_keys();
  hal::discard_buttons();
}

}  // namespace memory
