// The player's choices and answers, from the serial port or the five buttons.
#pragma once

#include <stdint.h>

#include "rules.hpp"

namespace genius {

void start_buttons();
void discard_serial_input();

// The number chosen; 0 for anything but one digit, and when the player is away.
uint8_t read_choice();
// False when the player is away before the answer is complete.
bool read_answer(Answer& answer);

}  // namespace genius
