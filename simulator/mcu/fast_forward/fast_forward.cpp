#include "simulator/mcu/fast_forward/fast_forward.hpp"

#include <algorithm>

#include "simulator/mcu/fast_forward/loop.hpp"
#include "simulator/mcu/fast_forward/tracer.hpp"

namespace avrhil {
namespace {

using fast_forward::Loop;

constexpr std::size_t most_loops_per_edge = 4;
constexpr std::uint64_t least_room = 40;  // cycles: any less is quicker to run
constexpr std::int64_t most_credit = 20000;
constexpr std::int64_t work_to_trace = 300;
constexpr std::int64_t work_per_traced_instruction = 30;
constexpr std::int32_t longest_back_off = 8192;

}  // namespace

FastForward::FastForward(Core& core, Peripherals& peripherals, const Program& program,
                         const StackGuard& stack, ChipMemory& memory, Scheduler& scheduler)
    : core_(core),
      peripherals_(peripherals),
      program_(program),
      stack_(stack),
      memory_(memory),
      scheduler_(scheduler) {}

FastForward::~FastForward() = default;

void FastForward::forget() {
  edges_.clear();
}

std::int32_t FastForward::at_loop_edge(std::uint32_t address) {
  const std::uint64_t room = core_.run_limit - core_.avr().cycle;
  if (room < least_room || core_.avr().cycle < resting_until_) {
    return 0;
  }
  Edge& edge = edges_[address];
  if (!edge.loops.empty() && room < 2 * edge.loops.front()->cycles()) {
    return 0;
  }
  scheduler_.advance_to(core_.time());
  const auto hit = std::find_if(edge.loops.begin(), edge.loops.end(),
                                [&](const auto& loop) { return try_loop(edge, *loop); });
  if (hit != edge.loops.end()) {
    std::rotate(edge.loops.begin(), hit, hit + 1);
  } else if (++edge.misses > 2 || edge.loops.empty()) {
    // A loop that is known to work misses once or twice at each thing that it waited for.
    if (trace(edge, address, 1)) {
      // Some loops repeat only after a few laps, as a scan of four digits does.
      trace(edge, address, 2 + edge.failed_traces / 2 % 3);
    }
  }

  if (edge.credit > 0) {
    edge.credit = std::min(edge.credit, most_credit);
    edge.back_off /= 2;
    return 0;
  }
  edge.credit = 0;
  edge.back_off = std::min(2 * edge.back_off + 2, longest_back_off);
  // The wait varies, so as not to fall in step with a short inner loop.
  return edge.back_off + edge.failed_traces % 7;
}

bool FastForward::try_loop(Edge& edge, Loop& loop) {
  const std::int64_t iterations = loop.skip(core_, peripherals_, stack_);
  edge.credit += std::min(iterations, most_credit) * loop.instructions() - loop.cost();
  memory_.skipped_cycles += iterations * loop.cycles() << core_.clock_shift();
  if (iterations > 1) {
    resting_until_ = core_.avr().cycle + loop.cycles();
  }
  // A single iteration is no sign of a loop that waits.
  edge.misses = iterations > 1 ? 0 : edge.misses;
  return iterations > 1 || (iterations == 1 && core_.run_limit - core_.avr().cycle < loop.cycles());
}

bool FastForward::trace(Edge& edge, std::uint32_t address, int laps) {
  fast_forward::Iteration iteration;
  const bool is_traced = trace_iteration(core_, program_, stack_, address, laps, iteration);
  edge.credit -= work_to_trace + work_per_traced_instruction * iteration.instructions;
  ++edge.failed_traces;
  std::optional<fast_forward::Plan> plan = is_traced ? make_plan(iteration) : std::nullopt;
  if (!plan) {
    return false;
  }
  auto loop = std::make_unique<Loop>(std::move(iteration), std::move(*plan));
  edge.misses = 1;
  try_loop(edge, *loop);
  if (edge.misses == 0) {
    edge.failed_traces = 0;
    edge.loops.insert(edge.loops.begin(), std::move(loop));
    edge.loops.resize(std::min(edge.loops.size(), most_loops_per_edge));
  }
  return edge.misses != 0 && core_.avr().cycle < core_.run_limit;
}

}  // namespace avrhil
