#include <array>

#include "simulator/board/pinout.hpp"
#include "tests/fuzz/fuzz.hpp"

void avrhil::try_input(std::string_view input) {
  static const std::array pinouts{board_pinout("uno"), board_pinout("nano"), board_pinout("mega"),
                                  chip_pinout("atmega328p")};
  for (const Pinout& pinout : pinouts) {
    if (const auto net = pinout.find_pin(input)) {
      require(pinout.find_pin(pinout.label(*net)) == net);
    }
  }
}
