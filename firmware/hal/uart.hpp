// The serial port at 115200 baud, buffered both ways by interrupts.
#pragma once

#include <stdint.h>

#include "firmware/hal/clock.hpp"

namespace hal {

void start_uart();

// Sleeps while the buffer is full.
void send(char byte);
void finish_sending();

bool has_received();
// The oldest received byte, which stays until drop_received(). Needs has_received().
uint8_t peek_received();
void drop_received();
Milliseconds time_since_reception();

}  // namespace hal
