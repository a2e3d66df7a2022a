#include "harness/bench/pin.hpp"

#include <fmt/core.h>

#include <cmath>
#include <utility>

#include "harness/bench/judge.hpp"
#include "simulator/parts/pin/bare_pin.hpp"

namespace avrhil {
namespace {

using namespace std::chrono_literals;

// A wave misleads when it is missing from more than these shares of the window.
constexpr double most_missing_at_the_end = 0.25;
constexpr double most_missing = 0.5;
// A pin that changed this shortly before a stimulus was busy already.
constexpr Duration just_before = 1100ms;

struct TakenEdges {
  Cycles pulses_until = 0;
  Cycles changes_until = 0;
  Cycles level_at = -1;  // when the scenario last looked at the level alone
};

TakenEdges& taken_of(Bench& bench, const BarePin& pin) {
  return bench.state<std::map<const BarePin*, TakenEdges>>()[&pin];
}

PinLevel level_of(const BarePin& pin) {
  if (pin.net().level().is_floating()) {
    return PinLevel::floating;
  }
  return pin.net().level().is_high() ? PinLevel::high : PinLevel::low;
}

void rely_on_level(Bench& bench, const BarePin& pin) {
  bench.board().surroundings().short_circuits.note_reliance(pin.net());
}

template <typename Visit>
void for_each_edge(Bench& bench, const BarePin& pin, Cycles from, const Visit& visit) {
  bench.board().trace().for_each(
      [&](const Event& event) {
        if (event.channel == pin.channel()) {
          visit(event.at, event.value != 0);
        }
      },
      from);
}

class Watch {
 public:
  Watch(BarePin& pin, std::function<void()> watcher) : pin_(pin) {
    pin_.set_watcher(std::move(watcher));
  }
  ~Watch() { pin_.set_watcher(nullptr); }
  Watch(const Watch&) = delete;
  Watch& operator=(const Watch&) = delete;

 private:
  BarePin& pin_;
};

const std::string& name_of(PinLevel level) {
  return pin_level_names().at(static_cast<std::size_t>(level));
}

}  // namespace

const std::vector<std::string>& pin_level_names() {
  static const std::vector<std::string> names{"low", "high", "floating"};
  return names;
}

PinControl::PinControl(Bench& bench, const std::string& name)
    : InputControl(bench, "pin", name), pin_(dynamic_cast<BarePin&>(part())) {}

void PinControl::set(PinLevel level) const {
  const auto step = bench().step(title() + ":set " + quote(name_of(level)));
  bench().note_stimulus(fmt::format("the setting of {} {}", title(), name_of(level)));
  pin_.drive(level == PinLevel::floating ? std::nullopt : std::optional(level == PinLevel::high));
  take_changes();
}

Match PinControl::pulse(Duration width, bool is_high) const {
  const auto step =
      bench().step(fmt::format("{}:pulse {}", title(), quote(format_duration(width))));
  const Match match{bench().now()};
  const Cycles end = bench().after_whole(width);
  bench().note_stimulus("the pulse on " + title());
  pin_.drive(is_high);
  bench().run_to(end);
  rely_on_level(bench(), pin_);
  pin_.drive(!is_high);
  take_changes();
  return match;
}

PinLevel PinControl::level() const {
  if (!bench().is_in_standing_check()) {
    taken_of(bench(), pin_).level_at = bench().board().now();
  }
  return level_of(pin_);
}

Match PinControl::expect_level(PinLevel wanted, Duration within) const {
  const auto step = bench().check(fmt::format("{}:expect_{}()", title(), name_of(wanted)));
  std::optional<Cycles> reached_at;
  const auto look = [&] {
    if (!reached_at && level_of(pin_) == wanted) {
      reached_at = bench().board().now();
    }
  };
  look();
  if (!await([&] { return reached_at.has_value(); }, bench().after(within), look)) {
    bench().fail(
        fmt::format("{} to be {} within {}", title(), name_of(wanted), format_duration(within)),
        fmt::format("{} since {}", name_of(level()),
                    format_time(bench().time_of(pin_.changed_at()))));
  }
  taken_of(bench(), pin_).level_at = bench().board().now();
  rely_on_level(bench(), pin_);
  return {bench().time_of(reached_at.value_or(0))};
}

Match PinControl::expect_steady(Duration duration, std::optional<Duration> since) const {
  const auto step =
      bench().check(fmt::format("{}:expect_steady {}", title(), quote(format_duration(duration))));
  const Match match{bench().now()};
  const Cycles deadline = bench().after_whole(duration);
  const Cycles from = since ? bench().window_start(since, deadline - 1) : bench().board().now();
  // A change at `since` itself is what the check counts from.
  if (since && pin_.changed_at() > from) {
    bench().fail(fmt::format("{} to be steady since {}", title(), format_time(*since)),
                 "it changed at " + format_time(bench().time_of(pin_.changed_at())));
  }
  bench().run_to(from);
  const PinLevel before = level_of(pin_);
  std::optional<Cycles> changed_at;
  if (pin_.changed_at() > from) {
    changed_at = pin_.changed_at();
  }
  if (!since) {
    warn_of_untaken_change();
  }
  if (await([&] { return changed_at.has_value(); }, deadline,
            [&] { changed_at = changed_at.value_or(pin_.changed_at()); })) {
    bench().fail(
        fmt::format("{} to stay {} for {}", title(), name_of(before), format_duration(duration)),
        fmt::format("it changed after {}",
                    format_duration(bench().time_of(changed_at.value_or(0)) - match.at)));
  }
  bench().run_to(deadline);
  bench().note_absence();
  return match;
}

Pulse PinControl::expect_pulse(Duration width, const PulseOptions& options) const {
  const auto step =
      bench().check(fmt::format("{}:expect_pulse {}", title(), quote(format_duration(width))));
  if (!(options.tolerance >= 0 && options.tolerance < 1) || width <= Duration::zero()) {
    bench().refuse("a pulse needs a width above 0, and a tolerance from 0 to less than 1");
  }
  Cycles& matched_until = taken_of(bench(), pin_).pulses_until;
  const Cycles deadline = bench().after(options.check.within);
  const Cycles from = std::max(bench().window_start(options.check.since, deadline),
                               options.check.since ? 0 : matched_until);
  const Cycles wanted = bench().cycles(width);
  Cycles closest_start = 0;
  std::optional<Cycles> closest;
  const auto miss = [&] { return closest ? std::abs(*closest - wanted) : never; };
  const Cycles margin = std::llround(options.tolerance * static_cast<double>(wanted));
  const auto is_found = [&] { return miss() <= margin; };
  std::optional<Cycles> began;
  const auto take_edge = [&](Cycles at, bool is_high) {
    if (is_high == options.is_high) {
      began = at;
    } else if (const auto start = std::exchange(began, std::nullopt)) {
      if (*start >= from && *start <= deadline && !is_found() &&
          std::abs(at - *start - wanted) < miss()) {
        closest = at - *start;
        closest_start = *start;
      }
    }
  };
  for_each_edge(bench(), pin_, from, take_edge);
  bool is_high = level_of(pin_) == PinLevel::high;
  const auto on_change = [&] {
    if (std::exchange(is_high, level_of(pin_) == PinLevel::high) != is_high) {
      take_edge(pin_.changed_at(), is_high);
    }
  };
  {
    const Watch watch(pin_, [&] {
      on_change();
      bench().board().scheduler().request_stop();
    });
    const auto is_over = [&] {
      bench().wake_at(never);
      return is_found() || (bench().board().now() >= deadline && (!began || *began > deadline));
    };
    // A pulse that has begun by the deadline is heard out.
    if (!bench().run_until(is_over, deadline) && began && *began >= from) {
      bench().run_until(is_over, *began + wanted + margin + 1);
    }
  }
  const Pulse pulse{bench().time_of(closest_start), bench().time_of(closest.value_or(0))};
  if (!is_found()) {
    bench().fail(
        fmt::format("a {} pulse of {} on {} within {}", options.is_high ? "high" : "low",
                    format_duration(width), title(), format_duration(options.check.within)),
        {{"closest",
          closest ? fmt::format("{} at {}", format_duration(pulse.duration), format_time(pulse.at))
                  : "no whole pulse since " + format_time(bench().time_of(from))}});
  }
  matched_until = closest_start + closest.value_or(0);
  take_changes();
  if (!options.check.since) {
    bench().note_answer("the pulse on " + title(), closest_start);
  }
  return pulse;
}

Wave PinControl::measure(Duration duration) const {
  const auto step =
      bench().step(fmt::format("{}:measure {}", title(), quote(format_duration(duration))));
  const Cycles start = bench().board().now();
  const Cycles end = bench().after_whole(duration);
  bool is_high = level_of(pin_) == PinLevel::high;
  struct Mark {
    Cycles at;
    Cycles time_high;  // since the start
  };
  Mark latest{start, 0};
  std::optional<Mark> first_rise;
  Mark last_rise = latest;
  std::int64_t periods = 0;
  Cycles longest_period = 0;
  const auto advance = [&](Cycles at) {
    latest = {at, latest.time_high + (is_high ? at - latest.at : 0)};
  };
  {
    const Watch watch(pin_, [&] {
      if (pin_.changed_at() > end) {
        return;
      }
      advance(pin_.changed_at());
      if (!std::exchange(is_high, level_of(pin_) == PinLevel::high) && is_high) {
        if (first_rise) {
          ++periods;
          longest_period = std::max(longest_period, latest.at - last_rise.at);
        }
        first_rise = first_rise.value_or(latest);
        last_rise = latest;
      }
    });
    bench().run_to(end);
  }
  advance(end);
  take_changes();
  const Mark from = periods > 0 ? *first_rise : Mark{start, 0};
  const Mark to = periods > 0 ? last_rise : latest;
  const auto span = static_cast<double>(to.at - from.at);
  const auto share_missing = [&](Cycles gap) {
    return static_cast<double>(std::max<Cycles>(gap - longest_period, 0)) /
           static_cast<double>(end - start);
  };
  if (share_missing(end - to.at) > most_missing_at_the_end ||
      share_missing(end - to.at) + share_missing(from.at - start) > most_missing) {
    bench().warn(
        fmt::format("{} had a wave for only {} of the {} measured, from {}, and the result leaves "
                    "out the rest, "
                    "where it stood still; measure only while the wave runs",
                    title(), format_duration(bench().time_of(to.at - from.at)),
                    format_duration(duration), format_time(bench().time_of(from.at))));
  }
  return {static_cast<double>(periods) * bench().board().clock().frequency() / span,
          static_cast<double>(to.time_high - from.time_high) / span};
}

bool PinControl::await(const std::function<bool()>& holds, Cycles deadline,
                       const std::function<void()>& on_change) const {
  const Watch watch(pin_, [&] {
    // The run ends between instructions, which may be a few cycles late.
    if (pin_.changed_at() <= deadline) {
      on_change();
      bench().board().scheduler().request_stop();
    }
  });
  return bench().run_until(
      [&] {
        bench().wake_at(never);
        return holds();
      },
      deadline);
}

void PinControl::take_changes() const {
  taken_of(bench(), pin_).changes_until = bench().board().now();
}

void PinControl::warn_of_untaken_change() const {
  // A pin with a button on it moves with the stimulus.
  if (pin_.net().has_contact() || bench().follows_restart()) {
    return;
  }
  const TakenEdges& taken = taken_of(bench(), pin_);
  const Cycles from = std::max(bench().stimuli_began_at(), taken.changes_until);
  const Cycles until = latest_answer(bench());
  if (from >= until || pin_.changed_at() <= from) {
    return;
  }
  bool was_busy = false;
  std::optional<Cycles> first;
  Cycles last = 0;
  std::uint64_t edges = 0;
  for_each_edge(bench(), pin_, std::max<Cycles>(0, from - bench().cycles(just_before)),
                [&](Cycles at, bool /*is_high*/) {
                  if (at <= from) {
                    was_busy = was_busy || at > taken.level_at;
                  } else if (at <= until) {
                    first = first.value_or(at);
                    last = at;
                    ++edges;
                  }
                });
  // The trace leaves out a change between low and floating.
  if (!first && pin_.changed_at() <= until) {
    first = last = pin_.changed_at();
  }
  // A look at the level takes the change to it, but not a pulse that has come and gone.
  const bool hides_pulse = edges > 0 && edges % 2 == 0 && !was_busy;
  if (first && (taken.level_at < last || hides_pulse)) {
    take_changes();
    bench().warn(fmt::format(
        "{} changed at {}, with or after {}, and expect_steady looks only at what follows; check "
        "that change first, or give expect_steady `since`",
        title(), format_time(bench().time_of(*first)), bench().stimulus()));
  }
}

}  // namespace avrhil
