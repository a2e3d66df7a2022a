// Keys and mouse clicks from the terminal on the serial port.
#pragma once

#include "firmware/hal/key_decoder.hpp"

namespace hal {

// The next whole key, or one of kind `none`.
Key poll_keyboard();
// Drops every key that has arrived, and the one that is arriving.
void discard_keys();

}  // namespace hal
