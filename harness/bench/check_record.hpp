// Tells the checks that stand from the other calls that go on watching the board.
#pragma once

#include <cstdint>

namespace avrhil {

// Kept in Bench::state.
struct CheckRecord {
  std::uint64_t latest_step = 0;  // what steps_taken gave during the latest check
  bool has_standing_check = false;
};

}  // namespace avrhil
