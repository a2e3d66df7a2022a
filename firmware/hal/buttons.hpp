// Five buttons to ground on the internal pull-ups: number 0 on D6, down to number 4 on D2.
#pragma once

#include <stdint.h>

#include "firmware/hal/debouncer.hpp"

namespace hal {

void start_buttons();
// The number of a newly pressed button, or no_button. The pins are read only during this call,
// so a game calls it at every tick for as long as it listens.
int8_t poll_buttons();
// A button that is down now will not count.
void discard_buttons();

}  // namespace hal
