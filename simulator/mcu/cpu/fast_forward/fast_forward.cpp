#include "simulator/mcu/cpu/fast_forward/fast_forward.hpp"

#include <algorithm>
#include <utility>

#include "simulator/mcu/cpu/fast_forward/loop.hpp"
#include "simulator/mcu/cpu/fast_forward/tracer.hpp"
#include "simulator/support/scoped_value.hpp"

namespace avrhil {
namespace {

using fast_forward::Loop;

constexpr std::size_t most_paths = 16;
constexpr int most_translated_loops = 512;
constexpr int most_single_passes = 4;
constexpr std::uint64_t least_room = 40;  // cycles: any less is quicker to run
constexpr std::uint64_t longest_lap = 6000;
constexpr std::int64_t most_credit = 20000;
constexpr std::int64_t work_to_look = 5;
constexpr std::int64_t work_to_trace = 300;
constexpr std::int64_t work_per_traced_instruction = 30;
// Most loops end before they have cost as much as a trace.
constexpr std::int32_t laps_before_first_trace = 32;
constexpr std::int32_t longest_back_off = 8192;
constexpr std::int32_t speed_up_of_host_code = 12;

}  // namespace

FastForward::FastForward(Core& core, Peripherals& peripherals, const Program& program,
                         const StackGuard& stack, ChipMemory& memory, Scheduler& scheduler,
                         bool may_translate)
    : core_(core),
      peripherals_(peripherals),
      program_(program),
      stack_(stack),
      memory_(memory),
      scheduler_(scheduler),
      may_translate_(may_translate) {}

FastForward::~FastForward() = default;

void FastForward::forget() {
  edges_.clear();
  recent_edges_ = {};
  translated_loops_ = 0;
  resting_until_ = 0;
}

void FastForward::review() {
  for (auto& [address, edge] : edges_) {
    edge.lap_began_at = 0;
    for (Path& path : edge.paths) {
      path.is_set_aside = true;
    }
  }
  resting_until_ = 0;
}

[[gnu::always_inline]] inline FastForward::Edge& FastForward::edge_at(std::uint32_t address) {
  auto& [its_address, edge] = recent_edges_[(address / 2 + address / 64) % recent_edges_.size()];
  if (edge == nullptr || its_address != address) {
    its_address = address;
    edge = &edges_[address];
  }
  return *edge;
}

std::int32_t FastForward::at_loop_edge(std::uint32_t address, bool is_translated) {
  const std::uint64_t cycle = core_.avr().cycle;
  speed_up_ = is_translated ? speed_up_of_host_code : 1;
  Edge& edge = edge_at(address);
  if (std::exchange(edge.is_new, false)) {
    return laps_before_first_trace;
  }
  if (room() < least_room || cycle < resting_until_ ||
      (!edge.paths.empty() && room() < 2 * edge.paths[edge.latest].loop->cycles())) {
    edge.lap_began_at = 0;
    edge.credit -= work_to_look;
    return patience(edge);
  }
  scheduler_.advance_to(core_.time());
  const std::uint64_t lap_began_at = std::exchange(edge.lap_began_at, 0);
  std::int64_t iterations = skip_known_path(edge);
  for (int passes = 1; iterations == 1 && passes < most_single_passes; ++passes) {
    iterations = skip_known_path(edge);
  }
  if (iterations > 0) {
    edge.misses_in_a_row = 0;
    return patience(edge);
  }

  edge.credit -= work_to_look;
  ++edge.misses;
  ++edge.misses_in_a_row;
  if (edge.paths.empty() || edge.misses_in_a_row > 2) {
    // Timing one real lap spares the tracer the loops that are too long, or have ended.
    if (lap_began_at == 0) {
      edge.lap_began_at = core_.avr().cycle;
      return 0;
    }
    const std::uint64_t lap_cycles = cycle - lap_began_at;
    learn_path(edge, address, lap_cycles);
    if (edge.paths.empty()) {
      // The pauses grow from the number of laps that take as long as this try did.
      const std::int64_t laps =
          -edge.credit * speed_up_ / static_cast<std::int64_t>(lap_cycles + 1);
      edge.back_off = std::max(edge.back_off, static_cast<std::int32_t>(laps));
    }
  } else if (edge.misses >= edge.misses_at_next_trace) {
    // A loop that waits well may still take another way once at each tick.
    edge.misses_at_next_trace = 2 * edge.misses;
    learn_path(edge, address, edge.paths[edge.latest].loop->cycles());
  }
  return patience(edge);
}

std::int64_t FastForward::work_of(const Loop& loop, std::int64_t iterations) const {
  const std::int64_t counted = std::min(iterations, most_credit);
  const std::int64_t instructions = counted * loop.instructions();
  return (speed_up_ == 1 ? instructions : instructions / speed_up_of_host_code) +
         counted * static_cast<std::int64_t>(loop.register_reads());
}

std::int32_t FastForward::at_witnessed_loop_edge(std::uint32_t address, Witness& witness) {
  if (!std::exchange(lists_steps_, true)) {
    forget();
  }
  const ScopedValue present(witness_, &witness);
  return at_loop_edge(address, false);
}

std::int32_t FastForward::patience(Edge& edge) const {
  if (edge.credit > 0) {
    edge.credit = std::min(edge.credit, most_credit);
    edge.back_off /= 2;
    return 0;
  }
  edge.credit = 0;
  edge.back_off =
      std::min(3 * edge.back_off + 2 * speed_up_, longest_back_off * speed_up_ * speed_up_);
  // The wait varies, so as not to fall in step with a short inner loop.
  return edge.back_off + static_cast<std::int32_t>(edge.misses % 7);
}

[[gnu::always_inline]] inline std::int64_t FastForward::skip(Edge& edge, Loop& loop) {
  if (loop.has_become_hot() && may_translate_ && translated_loops_ < most_translated_loops) {
    ++translated_loops_;
    loop.translate();
  }
  const bool is_allowed = witness_ == nullptr || witness_->allows(loop.iteration());
  const std::int64_t iterations = is_allowed ? loop.skip(core_, peripherals_, stack_) : 0;
  if (witness_ != nullptr && iterations > 0) {
    witness_->skipped(loop.iteration(), iterations);
  }
  edge.credit += work_of(loop, iterations) - loop.cost();
  memory_.skipped_cycles += iterations * loop.cycles() << core_.clock_shift();
  if (iterations > 1) {
    resting_until_ = core_.avr().cycle + loop.cycles();
  }
  return iterations;
}

inline bool FastForward::can_take(Path& path) const {
  if (!path.loop->may_apply()) {
    return false;
  }
  if (path.is_set_aside) [[unlikely]] {
    path.is_set_aside = !program_.bears_out(path.loop->iteration().premises);
  }
  return !path.is_set_aside;
}

[[gnu::always_inline]] inline std::int64_t FastForward::skip_known_path(Edge& edge) {
  for (std::size_t tried = 0; tried < edge.paths.size(); ++tried) {
    Path& previous = edge.paths[edge.latest];
    std::size_t index = previous.successor + tried;
    index -= index < edge.paths.size() ? 0 : edge.paths.size();
    Path& path = edge.paths[index];
    if (const std::int64_t iterations = can_take(path) ? skip(edge, *path.loop) : 0) {
      edge.latest = previous.successor = index;
      path.used_at = ++uses_;
      return iterations;
    }
  }
  return 0;
}

void FastForward::learn_path(Edge& edge, std::uint32_t address, std::uint64_t lap_cycles) {
  if (lap_cycles > longest_lap || 2 * lap_cycles > room()) {
    return;
  }
  // Some loops repeat only after a few laps, as a scan of four digits does.
  for (const int laps : {1, 2 + edge.traces++ % 3}) {
    std::unique_ptr<Loop> loop = trace(edge, address, laps, lap_cycles);
    if (!loop) {
      return;
    }
    const std::int64_t iterations = skip(edge, *loop);
    // A single pass is worth keeping beside a path that waits, if it saves a good deal.
    const bool is_good_pass =
        iterations == 1 && edge.misses_in_a_row < 2 && work_of(*loop, 1) > 2 * loop->cost();
    if (iterations > 1 || is_good_pass) {
      edge.misses_in_a_row = 0;
      return keep(edge, std::move(loop));
    }
    if (edge.misses_in_a_row < 2) {
      return;
    }
  }
}

std::unique_ptr<Loop> FastForward::trace(Edge& edge, std::uint32_t address, int laps,
                                         std::uint64_t lap_cycles) {
  fast_forward::Iteration iteration;
  iteration.lists_steps = lists_steps_;
  const std::uint64_t most_cycles = std::min(2 * lap_cycles * laps + least_room, longest_lap);
  const bool is_traced =
      trace_iteration(core_, program_, stack_, address, laps, most_cycles, iteration);
  edge.credit -= work_to_trace + work_per_traced_instruction * std::ssize(iteration.premises);
  if (!is_traced) {
    return nullptr;
  }
  fast_forward::Plan plan = make_plan(iteration);
  return std::make_unique<Loop>(std::move(iteration), std::move(plan), core_);
}

void FastForward::keep(Edge& edge, std::unique_ptr<Loop> loop) {
  if (edge.paths.size() < most_paths) {
    edge.paths.emplace_back();
  }
  const auto stalest = std::min_element(
      edge.paths.begin(), edge.paths.end(),
      [](const Path& left, const Path& right) { return left.used_at < right.used_at; });
  const auto index = static_cast<std::size_t>(stalest - edge.paths.begin());
  *stalest = {std::move(loop), index, ++uses_};
  edge.paths[edge.latest].successor = index;
  edge.latest = index;
  // What it cost to find is no reason to rest a path that works.
  edge.credit = std::max(edge.credit, work_to_trace);
}

}  // namespace avrhil
