// One cut of a power-cut sweep.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace avrhil {

struct PowerCut {
  enum class Phase : std::uint8_t { before, during, after };

  std::uint64_t write = 1;  // which EEPROM write of the save, counted from 1
  Phase phase = Phase::before;

  // Reads what text() writes. Throws InputError, with no origin.
  static PowerCut parse(std::string_view text);
  // "3:during".
  std::string text() const;
  // "before", "during" or "after".
  std::string phase_name() const;
};

// Every cut of a save that makes this many writes, in order.
std::vector<PowerCut> power_cuts_of(std::uint64_t writes);

}  // namespace avrhil
