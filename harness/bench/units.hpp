// Durations and texts, as scenarios write them and as messages show them.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "simulator/support/time.hpp"

namespace avrhil {

// "50us", "300 ms", "1.5s", "1,5s" or "2min". Throws InputError, with the cause and no origin.
Duration parse_duration(std::string_view text);
// Throws InputError for what is negative, not a number, or beyond any simulation.
Duration from_milliseconds(double milliseconds);
inline double to_milliseconds(Duration duration) {
  return static_cast<double>(duration.count()) / 1e6;
}

// "5 s", "600 ms", "50 us".
std::string format_duration(Duration duration);
// "24.310 s".
std::string format_time(Duration time);
// In double quotes, on one line, with controls escaped and the middle of a long text left out.
std::string quote(std::string_view text, std::size_t longest = 120);

}  // namespace avrhil
