// A board, whichever file described it.
#pragma once

#include <optional>
#include <vector>

#include "simulator/board/pinout.hpp"
#include "simulator/parts/part_description.hpp"

namespace avrhil {

struct SerialDescription {
  int uart = 0;
  std::optional<double> baud;  // when absent, the line follows the firmware
};

struct BoardDescription {
  Pinout pinout = board_pinout("uno");
  Hertz clock = pinout.clock;
  std::vector<PartDescription> parts;
  SerialDescription serial;
};

}  // namespace avrhil
