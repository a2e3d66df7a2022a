// A square wave on D12, timed by Timer1.
#pragma once

#include <stdint.h>

namespace hal {

void start_buzzer();
// Sounds until the next call or until silence(). The lowest pitch is 16 Hz.
void sound(uint16_t hertz);
void silence();

}  // namespace hal
