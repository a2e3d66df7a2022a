// Where one UART of the chip meets the serial line outside it, a frame at a time.
#pragma once

#include <cstdint>
#include <functional>

#include "simulator/support/time.hpp"

namespace avrhil {

struct UartLink {
  // The chip keeps these up to date. All are zero until the firmware turns the UART on.
  bool receiver_is_on = false;
  bool transmitter_is_on = false;
  Cycles bit_cycles = 0;
  Cycles frame_cycles = 0;  // start, data, parity and stop bits

  // Set by the line. The chip calls them when it has changed the fields above, when a frame's
  // start bit begins, and when its last stop bit has left.
  std::function<void()> on_settings = [] {};
  std::function<void()> on_frame_start = [] {};
  std::function<void(std::uint8_t)> on_transmit = [](std::uint8_t) {};

  // Set by the chip. The line calls it when a frame has wholly arrived. The chip holds two bytes
  // and a third in its shift register; beyond that it loses one, and warns of the overrun.
  std::function<void(std::uint8_t)> receive = [](std::uint8_t) {};
};

}  // namespace avrhil
