// The four LEDs and the two buzzers.
#pragma once

#include <stdint.h>

namespace genius {

void start_panel();

// Bit 0 is the LED of colour 1.
void set_leds(uint8_t mask);
// Zero is silence.
void set_main_voice(uint16_t hertz);
void set_second_voice(uint16_t hertz);

// The LED and the tone of a colour, from 1 to 4.
void light_colour(uint8_t colour);
// All LEDs off, and both voices silent.
void darken();

}  // namespace genius
