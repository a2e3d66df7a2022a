// A traced loop, ready to be skipped whenever the machine is at its head again.
#pragma once

#include "simulator/mcu/cpu/core.hpp"
#include "simulator/mcu/cpu/fast_forward/host_lanes.hpp"
#include "simulator/mcu/cpu/fast_forward/ranges.hpp"
#include "simulator/mcu/cpu/stack_guard.hpp"
#include "simulator/mcu/peripherals.hpp"

namespace avrhil::fast_forward {

class Loop {
 public:
  Loop(Iteration iteration, Plan plan, const Core& core);
  Loop(const Loop&) = delete;
  Loop& operator=(const Loop&) = delete;

  // Does as many whole iterations as take the traced path and end by the core's run limit, and
  // returns how many. The machine is left exactly as running them would have left it. It is
  // for when the loop may apply.
  std::int64_t skip(Core& core, Peripherals& peripherals, const StackGuard& stack);

  // Whether it has just been tried so often that host code would pay.
  bool has_become_hot();
  void translate();

  const Iteration& iteration() const { return iteration_; }
  std::uint32_t cycles() const { return iteration_.cycles; }
  std::int64_t instructions() const { return std::ssize(iteration_.premises); }
  std::size_t register_reads() const { return iteration_.reads.size(); }
  // About how many instructions simavr runs in the time that one try takes.
  std::int64_t cost() const { return cost_; }
  // Whether the machine is even at the right depth of calls and so on. It costs next to nothing.
  bool may_apply() const {
    unsigned differences = 0;
    for (const auto& [byte, value] : pins_) {
      differences |= *byte ^ value;
    }
    return differences == 0;
  }

 private:
  enum Part : std::uint8_t { for_steady_checks, other_steady, for_varying_checks, other_varying };

  std::int64_t run(Part part, std::int64_t first = 0, std::int64_t until = 0) {
    ++runs_;
    return routines_[part].run(first, until);
  }
  std::int64_t look_at_registers(const Core& core, Cycles period);
  void look_at_counters();
  std::int64_t iterations_on_path(std::int64_t most);
  void write_outputs(std::int64_t iterations);

  Iteration iteration_;
  Plan plan_;
  Sources sources_;
  Lanes lanes_;
  Ranges ranges_;
  std::array<Routine, 4> routines_;  // by Part
  std::unique_ptr<translate::CodeMemory> host_code_;
  std::vector<std::pair<const std::uint8_t*, std::uint8_t>> pins_;
  std::vector<std::pair<std::uint8_t*, const std::uint8_t*>> outputs_;  // to, and from lanes
  std::int64_t cost_;
  std::int64_t runs_ = 0;  // of its routines
  // The iteration in lane 0 of the varying checks.
  std::optional<std::int64_t> lanes_begin_;
};

}  // namespace avrhil::fast_forward
