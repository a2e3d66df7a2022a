#include "simulator/mcu/cpu/fast_forward/loop.hpp"

#include <algorithm>
#include <utility>

namespace avrhil::fast_forward {
namespace {

constexpr std::int64_t shortest_range = 12 * lane_count;
// Translating a routine costs about as much as running it this often.
constexpr std::int64_t hot_runs = 400;

// The count as it is read at that time, and after each period. It steps by one at the most.
Ramp ramp_from(const Outlook& outlook, Cycles time, Cycles period) {
  const Cycles tick = Cycles{1} << outlook.tick_shift;
  const Cycles since_last_tick = time - (outlook.first_tick - tick);
  const Cycles start =
      outlook.value * tick + (outlook.step < 0 ? tick - 1 : 0) + outlook.step * since_last_tick;
  return {static_cast<std::uint64_t>(start), outlook.step * period, outlook.tick_shift};
}

}  // namespace

Loop::Loop(Iteration iteration, Plan plan, const Core& core)
    : iteration_(std::move(iteration)),
      plan_(std::move(plan)),
      sources_{core.avr().data, core.avr().sreg,
               std::vector<Sources::Register>(iteration_.reads.size()),
               std::vector<Ramp>(plan_.counters.size())},
      lanes_(plan_.slots),
      ranges_(plan_),
      routines_{lanes_.link(plan_.for_steady_checks, sources_),
                lanes_.link(plan_.other_steady, sources_),
                lanes_.link(plan_.for_varying_checks, sources_),
                lanes_.link(plan_.other_varying, sources_)},
      cost_(10 + static_cast<std::int64_t>(plan_.slots + 2 * plan_.for_varying_checks.size()) / 4) {
  routines_[for_varying_checks].checks = plan_.varying_checks;
  routines_[for_varying_checks].stride = lane_count - plan_.carried_into_checks;
  for (const Plan::Pin& pin : plan_.pins) {
    pins_.emplace_back(&sources_.at(pin.location), pin.value);
  }
  for (const Plan::Output& output : plan_.outputs) {
    outputs_.emplace_back(&sources_.at(output.location), lanes_.of(output.value));
  }
}

bool Loop::has_become_hot() {
  if (runs_ < hot_runs) {
    return false;
  }
  runs_ = -never;
  return true;
}

void Loop::translate() {
  if constexpr (translate::host_is_served) {
    host_code_ = translate_routines(routines_, lanes_.of(0));
  }
}

std::int64_t Loop::skip(Core& core, Peripherals& peripherals, const StackGuard& stack) {
  avr_t& avr = core.avr();
  if ((peripherals.requested_interrupts != 0 && iteration_.may_enable_interrupts) ||
      !stack.is_settled(iteration_.lowest_stack_pointer)) {
    return 0;
  }
  const Cycles period = Cycles{cycles()} << core.clock_shift();
  std::int64_t room = look_at_registers(core, period);
  if (room <= 0) {
    return 0;
  }
  run(for_steady_checks);
  if (!lanes_.all_hold(plan_.steady_checks)) {
    return 0;
  }
  run(other_steady);
  room = lanes_.all_hold(plan_.repeat_checks) ? room : 1;
  look_at_counters();
  lanes_begin_.reset();
  const std::int64_t iterations = plan_.varying_checks.empty() ? room : iterations_on_path(room);
  if (iterations == 0) {
    return 0;
  }

  write_outputs(iterations);
  const Cycles last_start = core.time() + period * (iterations - 1);
  const auto last_time = [&](Cycles offset) { return last_start + (offset << core.clock_shift()); };
  for (const Read& read : iteration_.reads) {
    if (Polling::Reader* reader = core.io_register(read.address)->reader) {
      reader->last_read = std::max(reader->last_read, last_time(read.offset));
    }
  }
  if (iteration_.watchdog_offset) {
    peripherals.restart_watchdog(last_time(*iteration_.watchdog_offset));
  }
  avr.cycle += static_cast<std::uint64_t>(iterations) * cycles();
  return iterations;
}

// Returns how many iterations fit before the run limit, and before any outlook ends.
[[gnu::always_inline]] inline std::int64_t Loop::look_at_registers(const Core& core,
                                                                   Cycles period) {
  const Cycles now = core.time();
  Cycles room = static_cast<Cycles>(core.run_limit - core.avr().cycle) << core.clock_shift();
  for (std::size_t index = 0; index < iteration_.reads.size(); ++index) {
    const Read& read = iteration_.reads[index];
    const Outlook outlook = core.io_register(read.address)->outlook(read.examined);
    room = outlook.tick_shift <= longest_shift ? std::min(room, outlook.until - now) : 0;
    sources_.registers[index] = {
        static_cast<std::uint8_t>(outlook.value),
        ramp_from(outlook, now + (Cycles{read.offset} << core.clock_shift()), period)};
  }
  return room / period;
}

[[gnu::always_inline]] inline void Loop::look_at_counters() {
  for (std::size_t index = 0; index < plan_.counters.size(); ++index) {
    const Plan::Counter& counter = plan_.counters[index];
    std::uint64_t start = 0;
    std::uint64_t amount = *lanes_.of(counter.carry_in);
    int shift = 0;
    for (const Plan::CounterByte& byte : counter.bytes) {
      start |= std::uint64_t{sources_.at(byte.location)} << shift;
      amount += std::uint64_t{*lanes_.of(byte.amount)} << shift;
      shift += 8;
    }
    // As the smallest step that does the same: subtracting 0xffff from a word adds 1.
    const std::uint64_t step = (counter.subtracts ? 0 - amount : amount) << (64 - shift);
    sources_.counters[index] = {start, static_cast<std::int64_t>(step) >> (64 - shift)};
  }
}

// Bounds clear long stretches at a stroke; wherever they cannot, every iteration is worked out.
[[gnu::always_inline]] inline std::int64_t Loop::iterations_on_path(std::int64_t most) {
  std::int64_t cleared = 0;
  std::int64_t stride = 4 * shortest_range;
  // Where bounds keep failing, they are tried less and less often.
  std::int64_t next_range_from = 0;
  std::int64_t lanes_in_a_row = 0;
  while (cleared < most) {
    stride = std::min(stride, most - cleared);
    if (stride >= shortest_range && cleared >= next_range_from) {
      const bool holds = ranges_.hold(lanes_, sources_, cleared, stride);
      cleared += holds ? stride : 0;
      lanes_in_a_row = holds ? 0 : lanes_in_a_row;
      stride = holds ? std::min(stride, never / 4) * 4 : stride / 4;
      next_range_from = stride < shortest_range ? cleared + lanes_in_a_row / 2 : 0;
      continue;
    }
    const std::int64_t until =
        most - cleared < shortest_range ? most : std::min(most, next_range_from);
    const std::int64_t start = std::max<std::int64_t>(cleared - plan_.carried_into_checks, 0);
    const std::int64_t first = run(for_varying_checks, start, until);
    lanes_begin_ = first;
    const std::int64_t from = first == start ? cleared : first + plan_.carried_into_checks;
    const std::int64_t end = std::min(most, first + lane_count);
    const std::int64_t reached =
        first + lanes_.first_failure(plan_.varying_checks, static_cast<int>(from - first),
                                     static_cast<int>(end - first));
    lanes_in_a_row += reached - cleared;
    cleared = reached;
    stride = shortest_range;
    if (reached < end) {
      break;
    }
  }
  return cleared;
}

[[gnu::always_inline]] inline void Loop::write_outputs(std::int64_t iterations) {
  const std::int64_t last = iterations - 1;
  const std::int64_t settling_from = std::max<std::int64_t>(last - plan_.carried, 0);
  std::int64_t first = lanes_begin_.value_or(never);
  if (first > settling_from || last - first >= lane_count) {
    first = settling_from;
    run(for_varying_checks, first);
  }
  run(other_varying, first);
  const std::int64_t last_lane = last - first;
#pragma GCC unroll 4
  for (const auto& [to, from] : outputs_) {
    *to = from[last_lane];
  }
}

}  // namespace avrhil::fast_forward
