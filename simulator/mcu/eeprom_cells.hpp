// The chip's EEPROM contents, which outlast the power.
#pragma once

#include <cstdint>
#include <functional>
#include <vector>

#include "simulator/support/time.hpp"

namespace avrhil {

struct EepromWrite {
  std::uint32_t address;
  std::uint8_t value;
  Cycles at;    // when it began
  Cycles done;  // when it ends, unless the power is cut first
};

struct EepromCells {
  std::vector<std::uint8_t> bytes;
  std::vector<EepromWrite> writes;  // the firmware's, so far
  // Called when a write of the firmware's has ended, well or torn by a power cut.
  std::function<void()> on_written = [] {};
};

}  // namespace avrhil
