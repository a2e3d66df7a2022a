// Keys, clicks and buttons, as one kind of command.
#pragma once

#include <stdint.h>

#include "firmware/memory/geometry.hpp"

namespace memory {

// The first five are in the order of the buttons.
enum class Action : uint8_t { up, down, left, right, flip, click, new_game, menu, none };

struct Command {
  Action action;
  Cell clicked;

  bool clicks(Area area) const { return action == Action::click && area.holds(clicked); }
};

// Action::none once no input is left.
Command poll_command();
void discard_input();

}  // namespace memory
