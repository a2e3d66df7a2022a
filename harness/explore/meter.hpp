// About how many nanoseconds a board has taken. It is worked out from what was simulated, so that
// it is the same in every run.
#pragma once

#include <cstdint>

#include "harness/bench/bench.hpp"

namespace avrhil::explore {

// What the board's own counts leave out.
inline constexpr std::uint64_t work_of_a_process = 1'400'000;
inline constexpr std::uint64_t work_of_a_watched_instruction = 30;

class Meter {
 public:
  // It stays on the bench, so it must last for as long as that runs.
  explicit Meter(Bench& bench);
  Meter(const Meter&) = delete;
  Meter& operator=(const Meter&) = delete;

  // Since the board was made.
  std::uint64_t work() const;

 private:
  void look();
  double plain_cycles() const;

  Board& board_;
  double plain_at_look_ = 0;
  double slept_ = 0;
  Cycles drowsy_until_ = 0;
};

}  // namespace avrhil::explore
