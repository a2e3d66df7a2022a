#include "harness/bench/whole_text.hpp"

#include <algorithm>

#include "harness/bench/bench.hpp"
#include "harness/bench/text_search.hpp"
#include "simulator/parts/serial_line.hpp"

namespace avrhil {
namespace {

using namespace std::chrono_literals;

constexpr Duration shortest_pause = 10ms;
constexpr Cycles characters_of_a_pause = 3;
constexpr Duration longest_burst = 1s;
// The end of that second waits for a number that is under way, but not for an endless one.
constexpr Cycles longest_number = 64;

}  // namespace

struct WholeText::Scan {
  std::size_t scanned = 0;
  std::size_t whole = 0;
  std::size_t line_end = 0;
  Cycles burst_began = 0;
};

WholeText::WholeText(Bench& bench, View view)
    : bench_(bench), line_(bench.board().serial()), view_(view) {}

std::size_t WholeText::size() const {
  const Cycles next_start = line_.frame_in_flight().value_or(bench_.board().now());
  if (next_start - line_.output_ended_at() >= pause()) {
    return line_.output().size();
  }
  const Scan& scanned = scan();
  return std::max(scanned.whole, view_ == View::bytes ? scanned.line_end : 0);
}

bool WholeText::is_all() const {
  return size() == line_.output().size();
}

bool WholeText::paused_before(std::size_t index) const {
  const std::vector<Cycles>& times = line_.output_times();
  return index == 0 || (index < times.size() &&
                        times[index] - times[index - 1] - line_.frame_cycles() >= pause());
}

void WholeText::wake_when_more() const {
  if (is_all()) {
    bench_.wake_on(line_.output_channel());
    return;
  }
  bench_.wake_on(line_.output_channel(), [self = *this](const Event&) { return self.is_all(); });
  const Cycles quiet_from =
      line_.frame_in_flight() ? bench_.board().now() : line_.output_ended_at();
  bench_.wake_at(quiet_from + pause());
}

Cycles WholeText::latest_judgement() const {
  return bench_.after(longest_burst) + (longest_number + 2) * line_.frame_cycles() + 2 * pause();
}

const WholeText::Scan& WholeText::scan() const {
  Scan& scan = bench_.state<Scan>();
  const Cycles longest = bench_.cycles(longest_burst);
  for (; scan.scanned < line_.output().size(); ++scan.scanned) {
    const char byte = line_.output()[scan.scanned];
    const Cycles at = line_.output_times()[scan.scanned];
    const Cycles grace = may_be_in_number(byte) ? longest_number * line_.frame_cycles() : 0;
    if (paused_before(scan.scanned)) {
      scan.whole = scan.scanned;
      scan.burst_began = at;
    } else if (at - scan.burst_began >= longest + grace) {
      scan.whole = scan.scanned + 1;
      scan.burst_began = at;
    }
    if (byte == '\n') {
      scan.line_end = scan.scanned + 1;
    }
  }
  return scan;
}

Cycles WholeText::pause() const {
  return std::max(bench_.cycles(shortest_pause), characters_of_a_pause * line_.frame_cycles());
}

}  // namespace avrhil
