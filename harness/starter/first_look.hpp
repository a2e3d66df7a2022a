// Runs firmware for a few seconds, with nobody touching it, to see what a first suite can check.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "simulator/board/board_description.hpp"
#include "simulator/image/image.hpp"

namespace avrhil {

// Pins by their labels: "D13".
struct PinsInUse {
  std::vector<std::string> sounding;
  std::vector<std::string> outputs;  // the other ones
  std::vector<std::string> pulled_up;
};

// On a board with no parts. The pins of the serial line are left out.
PinsInUse find_pins_in_use(const BoardDescription& board,
                           const std::shared_ptr<const Image>& image);

// Only what happens with every seed that is tried. Each is empty when there is none.
struct FirstSigns {
  std::string greeting;  // the first text on the serial line
  std::string lit_led;
  std::string fault;  // of any seed
};

FirstSigns find_first_signs(const BoardDescription& board,
                            const std::shared_ptr<const Image>& image);

}  // namespace avrhil
