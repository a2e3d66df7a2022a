// The edges that a bare pin has had.
#include <fmt/core.h>

#include <map>

#include "harness/bench/bench.hpp"
#include "harness/bench/pin.hpp"
#include "harness/bench/rewinding.hpp"
#include "simulator/parts/pin/bare_pin.hpp"

namespace avrhil {
namespace {

constexpr std::size_t most_edges_listed = 1'000'000;
constexpr std::size_t most_starts_kept = 64;

// A condition asks each millisecond, so the trace is read once for each start of a count.
struct Rises {
  std::uint64_t heard = 0;
  std::uint64_t restores = 0;
  std::map<Cycles, std::uint64_t> missed_since;  // may wrap, for a start after the first was heard
};

// The level that a pin has at power-on is no edge.
Cycles start_of(Bench& bench, const std::optional<Duration>& since) {
  return std::max<Cycles>(bench.window_start(since), 1);
}

}  // namespace

std::vector<PinEdge> PinControl::edges(std::optional<Duration> since) const {
  std::vector<PinEdge> found;
  bench().board().trace().for_each(
      [&](const Event& event) {
        if (event.channel != pin_.channel()) {
          return;
        }
        if (found.size() == most_edges_listed) {
          bench().refuse(
              fmt::format("{} has had more than {} edges; give a later `since`, or use count",
                          title(), most_edges_listed));
        }
        found.push_back({bench().time_of(event.at), event.value != 0});
      },
      start_of(bench(), since));
  if (!bench().is_in_standing_check()) {
    take_changes();
  }
  return found;
}

std::uint64_t PinControl::count_rises(std::optional<Duration> since) const {
  Trace& trace = bench().board().trace();
  const Cycles from = start_of(bench(), since);
  if (from > bench().board().now()) {
    return 0;
  }
  auto& rises = bench().state<std::map<ChannelId, std::shared_ptr<Rises>>>()[pin_.channel()];
  if (!rises) {
    rises = std::make_shared<Rises>();
    trace.observe(pin_.channel(), [rises](const Event& event) { rises->heard += event.value; });
  }
  if (const std::uint64_t restores = bench().state<Rewinding>().restores;
      std::exchange(rises->restores, restores) != restores) {
    rises->missed_since.clear();
  }
  if (!rises->missed_since.contains(from)) {
    std::uint64_t count = 0;
    trace.for_each(
        [&](const Event& event) { count += event.channel == pin_.channel() ? event.value : 0; },
        from);
    if (rises->missed_since.size() == most_starts_kept) {
      rises->missed_since.clear();
    }
    rises->missed_since[from] = count - rises->heard;
  }
  if (!bench().is_in_standing_check()) {
    take_changes();
  }
  return rises->heard + rises->missed_since[from];
}

}  // namespace avrhil
