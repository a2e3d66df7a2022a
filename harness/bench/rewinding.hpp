// What outlasts a Bench::restore, which takes all else back with the board.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include "harness/bench/bench.hpp"

namespace avrhil {

// Kept in Bench::state.
struct Rewinding {
  static constexpr std::uint64_t most_restores = 100'000;

  // For whoever follows the run from outside the bench's state.
  struct Listener {
    std::function<void()> leaving;
    std::function<void()> arrived;
  };
  // The steps that were taken between two saves. Saves share them.
  using StepRun = std::shared_ptr<const std::vector<ScriptStep>>;

  std::vector<Listener> listeners;
  std::uint64_t restores = 0;
  Cycles taken_back = 0;            // simulated, but no longer on the clock
  std::vector<bool> executed;       // by flash word, before the latest restore
  std::vector<Fault> faults;        // likewise
  std::optional<MemoryUse> memory;  // likewise
  std::vector<StepRun> saved_steps;
  std::uint64_t end_of_saved_steps = 0;  // counted from the scenario's first step
  std::uint64_t dropped_steps = 0;       // those before Bench::steps()
};

// Each includes the parts of the run that have been taken back.
std::vector<bool> ever_executed(Bench& bench);  // by flash word
std::vector<Fault> all_faults(Bench& bench);
MemoryUse worst_memory_use(Bench& bench);

// Those of the run that the board is in, with the ones that Bench::steps() has dropped.
std::uint64_t steps_taken(Bench& bench);

}  // namespace avrhil
