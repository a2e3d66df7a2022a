#include "harness/bench/units.hpp"
#include "tests/fuzz/fuzz.hpp"

void avrhil::try_input(std::string_view input) {
  const Duration duration = parse_duration(input);
  require(duration >= Duration::zero());
  require(Clock(64e6).cycles(duration) >= 0);
  require(!format_duration(duration).empty());
}
