// Simon's four LEDs and its buzzer.
#pragma once

#include "firmware/simon/rules.hpp"

namespace simon {

void start_lights();
// Lights one colour of the series with its tone, and returns when it is dark again.
void flash(Colour colour);

// An echo goes on while the next entry is awaited: update_echo() ends it when its time is up.
void begin_echo(Colour colour);
void update_echo();
void finish_echo();

void signal_mistake(Colour entered);
void signal_victory();

}  // namespace simon
