// Decides when to try skipping a loop, and backs off where trying does not pay.
// Nothing here affects what the firmware does, only how fast it is simulated.
#pragma once

#include <cstdint>
#include <memory>
#include <unordered_map>
#include <vector>

#include "simulator/mcu/peripherals.hpp"
#include "simulator/mcu/program.hpp"
#include "simulator/mcu/stack_guard.hpp"

namespace avrhil {
namespace fast_forward {
class Loop;
}

class FastForward {
 public:
  FastForward(Core& core, Peripherals& peripherals, const Program& program, const StackGuard& stack,
              ChipMemory& memory, Scheduler& scheduler);
  ~FastForward();

  // The CPU has just taken the backward jump at this address, and is short of its run limit.
  // Returns how many more times the jump may be taken before the next call.
  std::int32_t at_loop_edge(std::uint32_t address);
  // After a write to flash.
  void forget();

 private:
  // Work is counted in instructions run by simavr, or in what takes as long.
  struct Edge {
    std::vector<std::unique_ptr<fast_forward::Loop>> loops;  // the latest to succeed is first
    std::int64_t credit = 0;                                 // work saved, less work spent
    std::int64_t misses = 0;                                 // in a row
    int failed_traces = 0;
    std::int32_t back_off = 0;
  };

  bool try_loop(Edge& edge, fast_forward::Loop& loop);
  // Returns whether the loop could be traced and yet not skipped.
  bool trace(Edge& edge, std::uint32_t address, int laps);

  Core& core_;
  Peripherals& peripherals_;
  const Program& program_;
  const StackGuard& stack_;
  ChipMemory& memory_;
  Scheduler& scheduler_;
  std::unordered_map<std::uint32_t, Edge> edges_;
  // The iteration after a skip is the one that differs, so nothing is tried before this cycle.
  std::uint64_t resting_until_ = 0;
};

}  // namespace avrhil
