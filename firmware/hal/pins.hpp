// The Uno's digital pins, by the numbers printed on the board (0 to 13).
#pragma once

#include <stdint.h>

namespace hal {

void make_output(uint8_t pin);
void set_output(uint8_t pin, bool high);

}  // namespace hal
