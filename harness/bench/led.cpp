#include "harness/bench/led.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "harness/bench/bench.hpp"
#include "harness/bench/judge.hpp"
#include "simulator/parts/buzzer/buzzer.hpp"
#include "simulator/parts/led/led.hpp"

namespace avrhil {
namespace {

std::string title_of(const Led& led) {
  return "LED " + quote(led.name());
}

// The flash that an eye still sees, which lasts until 20 ms after its light.
std::optional<FlashSpan> seen_flash(const FlashTracker& flashes, Cycles now) {
  const std::optional<FlashSpan> open = flashes.open(now);
  return open && flashes.is_visible(*open) ? open : std::nullopt;
}

// Its spans have the value 1 for on.
class LedSight final : public Sight {
 public:
  LedSight(Bench& bench, const Led& led) : bench_(bench), led_(led), flashes_(led.flashes()) {}

  Judge judge() { return {bench_, *this, title_of(led_)}; }
  Cycles known_until() override { return flashes_.known_until(bench_.board().now()); }

  std::vector<Span> spans(Cycles from) override {
    const Cycles now = bench_.board().now();
    const std::vector<FlashSpan>& finished = flashes_.finished(now);
    const auto next = std::partition_point(finished.begin(), finished.end(),
                                           [&](const FlashSpan& each) { return each.end < from; });
    Cycles dark_from = next == finished.begin() ? 0 : std::prev(next)->end;
    std::vector<Span> spans;
    for (const FlashSpan& flash : flashes_.seen(now, from)) {
      spans.push_back({0, dark_from, flash.begin});
      dark_from = flash.end == now && flashes_.is_lit() ? now + 1 : flash.end;
      spans.push_back({1, flash.begin, dark_from});
    }
    spans.push_back({0, dark_from, known_until() + 1});
    std::erase_if(spans, [&](const Span& span) { return span.end <= std::max(from, span.begin); });
    return spans;
  }

  void wake_on_news(bool is_awaited) override {
    wake_on_change(bench_, led_);
    if (is_awaited) {
      bench_.wake_on(led_.channel());
    }
  }

 private:
  Bench& bench_;
  const Led& led_;
  const FlashTracker& flashes_;
};

std::vector<FailureRow> describe_state(Bench& bench, const Led& led) {
  const Cycles now = bench.board().now();
  const std::vector<FlashSpan>& finished = led.flashes().finished(now);
  std::string state = "it has never been on";
  if (const std::optional<FlashSpan> seen = seen_flash(led.flashes(), now)) {
    state = "it has been on since " + format_time(bench.time_of(seen->begin));
  } else if (!finished.empty()) {
    state = fmt::format("it is off; it was on earlier, from {} to {}",
                        format_time(bench.time_of(finished.back().begin)),
                        format_time(bench.time_of(finished.back().end)));
  } else if (led.flashes().lit_cycles(now) > 0) {
    state = "it was lit only in pulses of under 1 ms, which an eye does not see";
  }
  std::vector<FailureRow> rows{{"observed", state}};
  if (const std::optional<std::string> problem = led.wiring_problem()) {
    rows.push_back({"note", *problem});
  }
  return rows;
}

// The tone that shares the most time with the flash, if that is half of the shorter of the two.
std::optional<Hertz> pitch_with(Bench& bench, const FlashSpan& flash) {
  const Cycles now = bench.board().now();
  std::optional<Hertz> pitch;
  Cycles longest = 0;
  const auto consider = [&](const ToneSpan& tone) {
    const Cycles shared = std::min(tone.end, flash.end) - std::max(tone.begin, flash.begin);
    if (shared > longest &&
        2 * shared >= std::min(tone.end - tone.begin, flash.end - flash.begin)) {
      longest = shared;
      pitch = tone.hz;
    }
  };
  for (const Buzzer* buzzer : bench.board().parts<Buzzer>()) {
    const std::vector<ToneSpan>& tones = buzzer->tones().finished(now);
    auto tone = std::partition_point(tones.begin(), tones.end(),
                                     [&](const ToneSpan& each) { return each.end <= flash.begin; });
    for (; tone != tones.end() && tone->begin < flash.end; ++tone) {
      consider(*tone);
    }
    if (const std::optional<ToneSpan> open = buzzer->tones().open(now)) {
      consider(*open);
    }
  }
  return pitch;
}

}  // namespace

Flash make_flash(Bench& bench, const Led& led, const FlashSpan& span) {
  note_taken(bench, title_of(led));
  return {led.name(), bench.time_of(span.begin), bench.time_of(span.end - span.begin),
          pitch_with(bench, span)};
}

void wake_on_change(Bench& bench, const Led& led) {
  const FlashTracker& flashes = led.flashes();
  const std::optional<FlashSpan> open = flashes.open(bench.board().now());
  const bool is_visible = open && flashes.is_visible(*open);
  // The edges of PWM change nothing, so a dark phase is slept through.
  if (flashes.is_lit() || !is_visible) {
    bench.wake_on(led.channel());
  }
  if (open && !flashes.is_lit()) {
    bench.wake_at(flashes.closes_at());
  } else if (open && !is_visible) {
    bench.wake_at(open->begin + flashes.shortest_light());
  }
}

LedChecks::LedChecks(Bench& bench, const std::string& name)
    : bench_(bench), led_(bench.part<Led>("LED", name)) {}

bool LedChecks::is_on() const {
  const Cycles now = bench_.board().now();
  note_taken(bench_, title_of(led_));
  if (bench_.is_in_condition()) {
    return seen_flash(led_.flashes(), now).has_value();
  }
  LedSight sight(bench_, led_);
  return sight.judge()
      .find({now, now}, [](const Span& span) { return span.value == 1; })
      .has_value();
}

Match LedChecks::expect_on(const CheckOptions& options) const {
  return expect_state(true, options);
}

Match LedChecks::expect_off(const CheckOptions& options) const {
  return expect_state(false, options);
}

Match LedChecks::expect_state(bool on, const CheckOptions& options) const {
  const char* state = on ? "on" : "off";
  const Bench::Step step = bench_.check(fmt::format("led.{}:expect_{}()", led_.name(), state));
  const Cycles deadline = bench_.after(options.within);
  const Cycles from =
      options.since ? bench_.window_start(options.since, deadline) : bench_.board().now();
  LedSight sight(bench_, led_);
  const Cycles untaken = untaken_from(bench_, title_of(led_));
  const Span found = sight.judge().expect(
      {from, deadline}, [&](const Span& span) { return (span.value == 1) == on; },
      fmt::format("to be {} within {}", state, format_duration(options.within)),
      [&] { return describe_state(bench_, led_); });
  if (const std::vector<Span> since = sight.spans(untaken - 1);
      found.begin <= from && since.size() > 2 && since.front().value == found.value) {
    leave_untaken(bench_, title_of(led_), untaken);
  }
  // A change since the latest stimulus is its answer; an older state is merely found.
  const bool is_answer =
      found.begin >= std::min(from, bench_.stimulus_at()) && (on || found.begin > 0);
  return {bench_.time_of(is_answer ? found.begin : from)};
}

Match LedChecks::expect_steady(Duration duration, std::optional<Duration> since) const {
  const Bench::Step step = bench_.check(fmt::format("led.{}:expect_steady()", led_.name()));
  const Duration from = since.value_or(bench_.now());
  LedSight sight(bench_, led_);
  return sight.judge().expect_steady(
      duration, since, [&](const std::optional<Span>& held, Cycles at) {
        return std::vector<FailureRow>{
            {"observed",
             fmt::format("it went {} at {}, {} into that time",
                         held && held->value == 1 ? "off" : "on", format_time(bench_.time_of(at)),
                         format_duration(bench_.time_of(at) - from))}};
      });
}

double LedChecks::duty(Duration duration) const {
  const Bench::Step step = bench_.step(fmt::format("led.{}:duty()", led_.name()));
  const Board& board = bench_.board();
  const Cycles from = board.now();
  const Cycles lit_before = led_.flashes().lit_cycles(from);
  bench_.run_to(bench_.after_whole(duration));
  note_taken(bench_, title_of(led_));
  return static_cast<double>(led_.flashes().lit_cycles(board.now()) - lit_before) /
         static_cast<double>(board.now() - from);
}

std::vector<Flash> LedChecks::flashes(std::optional<Duration> since) const {
  const Cycles from = since ? bench_.cycles(*since) : 0;
  const std::vector<FlashSpan>& finished = led_.flashes().finished(bench_.board().now());
  auto span = std::partition_point(finished.begin(), finished.end(),
                                   [&](const FlashSpan& each) { return each.begin < from; });
  note_taken(bench_, title_of(led_));
  std::vector<Flash> flashes;
  for (; span != finished.end(); ++span) {
    flashes.push_back(make_flash(bench_, led_, *span));
  }
  return flashes;
}

}  // namespace avrhil
