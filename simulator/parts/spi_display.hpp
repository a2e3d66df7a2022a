// The pins that displays on SPI have in common.
#pragma once

#include "simulator/parts/part_spec.hpp"

namespace avrhil {

inline Wiring spi_display_wiring(const std::vector<PinSpec>& other_pins = {}) {
  Wiring wiring{{{.key = "dc", .help = "High for data, low for a command.", .use = PinUse::bus},
                 {.key = "cs", .help = "Chip select, active low.", .least = 0},
                 {.key = "reset", .help = "It resets the chip.", .use = PinUse::bus, .least = 0},
                 {.key = "sck", .help = "The SPI clock.", .use = PinUse::bus, .bus_line = "sck"},
                 {.key = "mosi", .help = "The SPI data.", .use = PinUse::bus, .bus_line = "mosi"}}};
  wiring.pins.insert(wiring.pins.end(), other_pins.begin(), other_pins.end());
  return wiring;
}

}  // namespace avrhil
