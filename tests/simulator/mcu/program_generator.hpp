// Seeded AVR programs, full of the loops that fast-forward may or may not be able to skip.
#pragma once

#include <cstdint>
#include <vector>

namespace avrhil::testing {

// For an ATmega328P. They read D2 to D4, and drive port B.
std::vector<std::uint16_t> generate_program(std::uint64_t seed);

}  // namespace avrhil::testing
