// Decides when to try skipping a loop, and backs off where trying does not pay.
// Nothing here affects what the firmware does, only how fast it is simulated.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <unordered_map>
#include <vector>

#include "simulator/mcu/cpu/program.hpp"
#include "simulator/mcu/cpu/stack_guard.hpp"
#include "simulator/mcu/peripherals.hpp"

namespace avrhil {
namespace fast_forward {
class Loop;
struct Iteration;
}  // namespace fast_forward

class FastForward {
 public:
  FastForward(Core& core, Peripherals& peripherals, const Program& program, const StackGuard& stack,
              ChipMemory& memory, Scheduler& scheduler, bool may_translate);
  ~FastForward();

  // The CPU has just taken the backward jump at this address, and is short of its run limit.
  // Returns how many more times the jump may be taken before the next call. Where loops run as
  // host code, fewer skips pay.
  std::int32_t at_loop_edge(std::uint32_t address, bool is_translated);

  // No loop edge needs a look before this cycle.
  std::uint64_t resting_until() const { return resting_until_; }

  // For whoever must know of every instruction: it may refuse a loop, and hears of what is skipped.
  class Witness {
   public:
    virtual ~Witness() = default;
    virtual bool allows(const fast_forward::Iteration& lap) = 0;
    virtual void skipped(const fast_forward::Iteration& lap, std::int64_t times) = 0;
  };
  std::int32_t at_witnessed_loop_edge(std::uint32_t address, Witness& witness);

  // After a write to flash or a reset.
  void forget();
  // After a restore: each path is set aside until its code is seen to have run.
  void review();

 private:
  // One way round an edge's loop.
  struct Path {
    std::unique_ptr<fast_forward::Loop> loop;
    std::size_t successor = 0;  // the path that was taken after this one, last time
    std::uint64_t used_at = 0;  // by the count of uses
    bool is_set_aside = false;
  };

  struct Edge {
    std::vector<Path> paths;
    std::size_t latest = 0;
    // Work saved less work spent, in instructions run by simavr or in what takes as long.
    std::int64_t credit = 0;
    std::int32_t back_off = 0;
    int misses_in_a_row = 0;
    std::int64_t misses = 0;
    std::int64_t misses_at_next_trace = 16;
    int traces = 0;
    bool is_new = true;
    std::uint64_t lap_began_at = 0;  // when the lap that is being timed began, else 0
  };

  std::uint64_t room() const { return core_.run_limit - core_.avr().cycle; }
  Edge& edge_at(std::uint32_t address);
  std::int64_t skip(Edge& edge, fast_forward::Loop& loop);
  bool can_take(Path& path) const;
  std::int64_t skip_known_path(Edge& edge);
  void learn_path(Edge& edge, std::uint32_t address, std::uint64_t lap_cycles);
  std::unique_ptr<fast_forward::Loop> trace(Edge& edge, std::uint32_t address, int laps,
                                            std::uint64_t lap_cycles);
  void keep(Edge& edge, std::unique_ptr<fast_forward::Loop> loop);
  std::int64_t work_of(const fast_forward::Loop& loop, std::int64_t iterations) const;
  std::int32_t patience(Edge& edge) const;

  Core& core_;
  Peripherals& peripherals_;
  const Program& program_;
  const StackGuard& stack_;
  ChipMemory& memory_;
  Scheduler& scheduler_;
  const bool may_translate_;
  std::unordered_map<std::uint32_t, Edge> edges_;
  // A look into `edges_` takes a division.
  std::array<std::pair<std::uint32_t, Edge*>, 32> recent_edges_{};
  std::uint64_t uses_ = 0;  // of any path
  int translated_loops_ = 0;
  // The iteration after a skip is the one that differs, so nothing is tried before this cycle.
  std::uint64_t resting_until_ = 0;
  std::int32_t speed_up_ = 1;  // of an instruction, against simavr
  Witness* witness_ = nullptr;
  bool lists_steps_ = false;  // since the first witness
};

}  // namespace avrhil
