#include "harness/bench/pin.hpp"

#include <fmt/core.h>

#include <cmath>
#include <utility>

#include "simulator/parts/bare_pin.hpp"

namespace avrhil {
namespace {

struct MatchedPulses {
  std::map<const BarePin*, Cycles> ends;
};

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
}

Match PinControl::pulse(Duration width, bool is_high) const {
  const auto step =
      bench().step(fmt::format("{}:pulse {}", title(), quote(format_duration(width))));
  const Match match{bench().now()};
  const Cycles end = bench().after_whole(width);
  bench().note_stimulus("the pulse on " + title());
  pin_.drive(is_high);
  bench().run_to(end);
  pin_.drive(!is_high);
  return match;
}

PinLevel PinControl::level() const {
  if (pin_.net().level().is_floating()) {
    return PinLevel::floating;
  }
  return pin_.net().level().is_high() ? PinLevel::high : PinLevel::low;
}

Match PinControl::expect_level(PinLevel wanted, Duration within) const {
  const auto step = bench().check(fmt::format("{}:expect_{}()", title(), name_of(wanted)));
  const Cycles start = bench().board().now();
  if (!await([&] { return level() == wanted; }, bench().after(within))) {
    bench().fail(
        fmt::format("{} to be {} within {}", title(), name_of(wanted), format_duration(within)),
        fmt::format("{} since {}", name_of(level()),
                    format_time(bench().time_of(pin_.changed_at()))));
  }
  return {bench().time_of(std::max(start, pin_.changed_at()))};
}

Match PinControl::expect_steady(Duration duration) const {
  const auto step =
      bench().check(fmt::format("{}:expect_steady {}", title(), quote(format_duration(duration))));
  const Match match{bench().now()};
  const PinLevel before = level();
  const Cycles changed_at = pin_.changed_at();
  const Cycles deadline = bench().after_whole(duration);
  if (await([&] { return pin_.changed_at() != changed_at || level() != before; }, deadline)) {
    bench().fail(
        fmt::format("{} to stay {} for {}", title(), name_of(before), format_duration(duration)),
        fmt::format("it changed after {}",
                    format_duration(bench().time_of(pin_.changed_at()) - match.at)));
  }
  bench().run_to(deadline);
  return match;
}

Pulse PinControl::expect_pulse(Duration width, const PulseOptions& options) const {
  const auto step =
      bench().check(fmt::format("{}:expect_pulse {}", title(), quote(format_duration(width))));
  if (!(options.tolerance >= 0 && options.tolerance < 1) || width <= Duration::zero()) {
    bench().refuse("a pulse needs a width above 0, and a tolerance from 0 to less than 1");
  }
  Cycles& matched_until = bench().state<MatchedPulses>().ends[&pin_];
  const Cycles from =
      std::max(bench().window_start(options.check.since), options.check.since ? 0 : matched_until);
  const Cycles wanted = bench().cycles(width);
  Cycles closest_start = 0;
  std::optional<Cycles> closest;
  const auto miss = [&] { return closest ? std::abs(*closest - wanted) : never; };
  const auto is_found = [&] { return miss() <= std::llround(options.tolerance * wanted); };
  std::optional<Cycles> began;
  const auto take_edge = [&](Cycles at, bool is_high) {
    if (is_high == options.is_high) {
      began = at;
    } else if (const auto start = std::exchange(began, std::nullopt)) {
      if (*start >= from && !is_found() && std::abs(at - *start - wanted) < miss()) {
        closest = at - *start;
        closest_start = *start;
      }
    }
  };
  bench().board().trace().for_each(
      [&](const Event& event) {
        if (event.channel == pin_.channel()) {
          take_edge(event.at, event.value != 0);
        }
      },
      from);
  const bool has_matched = await(is_found, bench().after(options.check.within),
                                 [&] { take_edge(pin_.changed_at(), level() == PinLevel::high); });
  const Pulse pulse{bench().time_of(closest_start), bench().time_of(closest.value_or(0))};
  if (!has_matched) {
    bench().fail(
        fmt::format("a {} pulse of {} on {} within {}", options.is_high ? "high" : "low",
                    format_duration(width), title(), format_duration(options.check.within)),
        {{"closest",
          closest ? fmt::format("{} at {}", format_duration(pulse.duration), format_time(pulse.at))
                  : "no whole pulse since " + format_time(bench().time_of(from))}});
  }
  matched_until = closest_start + closest.value_or(0);
  return pulse;
}

Wave PinControl::measure(Duration duration) const {
  const auto step =
      bench().step(fmt::format("{}:measure {}", title(), quote(format_duration(duration))));
  const Cycles start = bench().board().now();
  bool is_high = level() == PinLevel::high;
  struct Mark {
    Cycles at;
    Cycles time_high;  // since the start
  };
  Mark latest{start, 0};
  std::optional<Mark> first_rise;
  Mark last_rise = latest;
  std::int64_t periods = 0;
  const auto advance = [&](Cycles at) {
    latest = {at, latest.time_high + (is_high ? at - latest.at : 0)};
  };
  {
    const Watch watch(pin_, [&] {
      advance(pin_.changed_at());
      if (!std::exchange(is_high, level() == PinLevel::high) && is_high) {
        periods += first_rise ? 1 : 0;
        first_rise = first_rise.value_or(latest);
        last_rise = latest;
      }
    });
    bench().run_to(bench().after_whole(duration));
  }
  advance(bench().board().now());
  const Mark from = periods > 0 ? *first_rise : Mark{start, 0};
  const Mark to = periods > 0 ? last_rise : latest;
  const auto span = static_cast<double>(to.at - from.at);
  return {static_cast<double>(periods) * bench().board().clock().frequency() / span,
          static_cast<double>(to.time_high - from.time_high) / span};
}

bool PinControl::await(const std::function<bool()>& holds, Cycles deadline,
                       const std::function<void()>& on_change) const {
  const Watch watch(pin_, [&] {
    on_change();
    bench().board().scheduler().request_stop();
  });
  return bench().run_until(
      [&] {
        bench().wake_at(never);
        return holds();
      },
      deadline);
}

}  // namespace avrhil
