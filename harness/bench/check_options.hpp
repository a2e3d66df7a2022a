// What every waiting check takes and gives. Times count from the start of the scenario.
#pragma once

#include <optional>

#include "simulator/support/time.hpp"

namespace avrhil {

inline constexpr Duration usual_wait = std::chrono::seconds(5);

struct CheckOptions {
  Duration within = usual_wait;
  // Counts what began from this time on, in place of the latest stimulus and the previous match.
  std::optional<Duration> since;
};

struct Match {
  Duration at{};  // when what was looked for began
};

}  // namespace avrhil
