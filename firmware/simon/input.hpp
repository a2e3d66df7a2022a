// The player's entries, from the keyboard or the buttons.
#pragma once

#include "firmware/simon/rules.hpp"

namespace simon {

// Waits for a button, or for a key that is not a space or a line end.
Entry read_entry();
void discard_input();

}  // namespace simon
