#include "harness/bench/power_cut.hpp"

#include <fmt/core.h>

#include <array>
#include <charconv>

#include "harness/bench/units.hpp"
#include "simulator/support/error.hpp"

namespace avrhil {
namespace {

constexpr std::array phases{PowerCut::Phase::before, PowerCut::Phase::during,
                            PowerCut::Phase::after};

}  // namespace

PowerCut PowerCut::parse(std::string_view text) {
  std::uint64_t write = 0;
  std::from_chars(text.data(), text.data() + text.size(), write);
  for (const Phase phase : phases) {
    const PowerCut cut{write, phase};
    if (write > 0 && cut.text() == lower_case(text)) {
      return cut;
    }
  }
  throw InputError(fmt::format(
      "{} is not a power cut; give the number of a write and before, during or after: 3:during",
      quote(text)));
}

std::string PowerCut::text() const {
  return fmt::format("{}:{}", write, phase_name());
}

std::string PowerCut::phase_name() const {
  return std::array{"before", "during", "after"}.at(static_cast<std::size_t>(phase));
}

std::vector<PowerCut> power_cuts_of(std::uint64_t writes) {
  std::vector<PowerCut> cuts;
  for (std::uint64_t write = 1; write <= writes; ++write) {
    for (const PowerCut::Phase phase : phases) {
      cuts.push_back({write, phase});
    }
  }
  return cuts;
}

}  // namespace avrhil
