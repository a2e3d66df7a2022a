#include "harness/bench/buzzer.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "harness/bench/bench.hpp"
#include "simulator/parts/buzzer.hpp"

namespace avrhil {
namespace {

using namespace std::chrono_literals;

// A few periods give only a rough pitch: a tone that is still sounding is judged after this long.
constexpr Duration listening_time = 20ms;
constexpr Duration look_interval = 5ms;

struct PreviousMatches {
  std::map<const Buzzer*, Cycles> next_begin;
};

Cycles first_begin(Bench& bench, const Buzzer& buzzer, const std::optional<Duration>& since) {
  return std::max(bench.window_start(since),
                  since ? 0 : bench.state<PreviousMatches>().next_begin[&buzzer]);
}

Tone make_tone(const Bench& bench, const ToneSpan& span) {
  return {span.hz, bench.time_of(span.begin), bench.time_of(span.end - span.begin)};
}

std::string describe(const Bench& bench, const ToneSpan& span) {
  const Tone tone = make_tone(bench, span);
  return fmt::format("{:.1f} Hz for {}, at {}", tone.hz, format_duration(tone.duration),
                     format_time(tone.at));
}

class Listener {
 public:
  Listener(Bench& bench, const Buzzer& buzzer, Hertz hz, const ToneOptions& options)
      : bench_(bench),
        buzzer_(buzzer),
        tones_(buzzer.tones()),
        hz_(hz),
        options_(options),
        start_(first_begin(bench, buzzer, options.since)),
        deadline_(bench.after(options.within)) {}

  // A tone that has begun by the deadline is heard out.
  std::optional<ToneSpan> run() {
    std::optional<ToneSpan> found;
    const auto look = [&] {
      found = find();
      if (tones_.open(now()) || tones_.undecided_since(now())) {
        bench_.wake_at(bench_.after(look_interval));
      } else {
        bench_.wake_on(buzzer_.channel());
      }
      return found.has_value();
    };
    if (!bench_.run_until(look, deadline_)) {
      bench_.run_until([&] { return look() || !may_yet_match(); }, never);
    }
    return found;
  }

  std::vector<FailureRow> explain_absence() const {
    std::optional<ToneSpan> closest;
    std::optional<ToneSpan> earlier;
    for (const ToneSpan& tone : tones_.all(now())) {
      if (tone.begin < start_) {
        earlier = has_pitch(tone) && has_length(tone) ? tone : earlier;
      } else if (!closest || distance(tone) < distance(*closest)) {
        closest = tone;
      }
    }
    std::vector<FailureRow> rows;
    if (closest) {
      rows.push_back({"closest", describe(bench_, *closest)});
    } else {
      const bool has_noise = tones_.latest_sound().value_or(-1) >= start_ && !tones_.open(now());
      rows.push_back({"observed", has_noise ? "sound, but no new tone" : "no new tone"});
    }
    if (earlier) {
      rows.push_back(bench_.too_early("such a tone", earlier->begin, options_.since));
    }
    if (const std::optional<std::string> problem = buzzer_.wiring_problem()) {
      rows.push_back({"note", *problem});
    }
    return rows;
  }

 private:
  Cycles now() const { return bench_.board().now(); }
  bool counts(const ToneSpan& tone) const {
    return tone.begin >= start_ && tone.begin <= deadline_;
  }
  bool has_pitch(const ToneSpan& tone) const {
    return std::abs(tone.hz - hz_) <= options_.tolerance * hz_;
  }

  // By how much the tone is too long (above 1) or too short (below -1), in margins. A tone is a
  // whole number of periods, and a tolerance made tight for the pitch leaves the length its 3 %.
  double length_error(const ToneSpan& tone) const {
    const double wanted = to_milliseconds(*options_.duration);
    const double share = std::max(options_.tolerance, ToneOptions().tolerance);
    const double length = bench_.board().clock().milliseconds(tone.end - tone.begin);
    return (length - wanted) / (share * wanted + 1e3 / tone.hz + 1);
  }
  bool has_length(const ToneSpan& tone) const {
    return !options_.duration || std::abs(length_error(tone)) <= 1;
  }
  bool is_young(const ToneSpan& tone) const {
    return tone.end - tone.begin < bench_.cycles(listening_time);
  }

  std::pair<double, double> distance(const ToneSpan& tone) const {
    return {has_pitch(tone) ? 0 : std::abs(std::log(tone.hz / hz_)),
            options_.duration ? std::abs(length_error(tone)) : 0};
  }

  std::optional<ToneSpan> find() {
    const std::vector<ToneSpan>& finished = tones_.finished(now());
    for (; passed_ < finished.size(); ++passed_) {
      const ToneSpan& tone = finished[passed_];
      if (counts(tone) && has_pitch(tone) && has_length(tone)) {
        return tone;
      }
    }
    const std::optional<ToneSpan> open = tones_.open(now());
    const bool matches = open && !options_.duration && counts(*open) && !is_young(*open);
    return matches && has_pitch(*open) ? open : std::nullopt;
  }

  bool may_yet_match() const {
    if (tones_.undecided_since(now()).value_or(never) <= deadline_) {
      return true;
    }
    const std::optional<ToneSpan> open = tones_.open(now());
    return open && counts(*open) &&
           (is_young(*open) || (options_.duration && has_pitch(*open) && length_error(*open) <= 1));
  }

  Bench& bench_;
  const Buzzer& buzzer_;
  const ToneTracker& tones_;
  Hertz hz_;
  const ToneOptions& options_;
  Cycles start_;
  Cycles deadline_;
  std::size_t passed_ = 0;
};

}  // namespace

BuzzerChecks::BuzzerChecks(Bench& bench, const std::string& name)
    : bench_(bench), buzzer_(bench.part<Buzzer>("buzzer", name)) {}

Tone BuzzerChecks::expect_tone(Hertz hz, const ToneOptions& options) const {
  const Bench::Step step =
      bench_.check(fmt::format("buzzer.{}:expect_tone({:g})", buzzer_.name(), hz));
  if (!std::isfinite(hz) || hz <= 0) {
    bench_.refuse(fmt::format("a pitch cannot be {:g} Hz; for no sound, use expect_silence", hz));
  }
  if (std::isnan(options.tolerance) || options.tolerance < 0 || options.tolerance >= 1) {
    bench_.refuse(fmt::format("a tolerance is a share below 1, such as 0.03 for 3 %, not {:g}",
                              options.tolerance));
  }
  Listener listener(bench_, buzzer_, hz, options);
  const std::optional<ToneSpan> found = listener.run();
  if (!found) {
    bench_.fail(
        fmt::format("buzzer {} to sound {:g} Hz (give or take {:g} %){} within {}",
                    quote(buzzer_.name()), hz, options.tolerance * 100,
                    options.duration ? " for " + format_duration(*options.duration) + "," : "",
                    format_duration(options.within)),
        listener.explain_absence());
  }
  bench_.state<PreviousMatches>().next_begin[&buzzer_] = found->begin + 1;
  return make_tone(bench_, *found);
}

Match BuzzerChecks::expect_silence(Duration duration, std::optional<Duration> since) const {
  const Bench::Step step = bench_.check(fmt::format("buzzer.{}:expect_silence()", buzzer_.name()));
  const ToneTracker& tones = buzzer_.tones();
  const Board& board = bench_.board();
  const Cycles called_at = board.now();
  const Cycles until = bench_.after_whole(duration);
  const Cycles from =
      since || bench_.follows_stimulus() ? first_begin(bench_, buzzer_, since) : never;
  const auto latest_tone = [&]() -> std::optional<ToneSpan> {
    const std::vector<ToneSpan>& finished = tones.finished(board.now());
    const std::optional<ToneSpan> open = tones.open(board.now());
    return open || finished.empty() ? open : finished.back();
  };
  const auto has_sounded = [&] {
    bench_.wake_on(buzzer_.channel());
    bench_.wake_at(until);
    const std::optional<ToneSpan> tone = latest_tone();
    return tones.latest_sound().value_or(-1) > called_at || (tone && tone->begin >= from);
  };
  if (bench_.run_until(has_sounded, until)) {
    const Cycles heard_at = board.now();
    // A moment more tells the reader which pitch it is.
    const auto has_pitch = [&] { return !tones.undecided_since(board.now()); };
    bench_.run_until(has_pitch, bench_.after(200ms));
    const std::optional<ToneSpan> tone = latest_tone();
    const bool is_that_tone = tone && (tone->end >= heard_at || tone->begin >= from);
    bench_.fail(fmt::format("buzzer {} to be silent for {}", quote(buzzer_.name()),
                            format_duration(duration)),
                is_that_tone ? fmt::format("{:.1f} Hz from {}", tone->hz,
                                           format_time(bench_.time_of(tone->begin)))
                             : "a sound at " + format_time(bench_.time_of(heard_at)));
  }
  return {bench_.time_of(called_at)};
}

std::vector<Tone> BuzzerChecks::tones(std::optional<Duration> since) const {
  const Cycles from = since ? bench_.cycles(*since) : 0;
  std::vector<Tone> tones;
  for (const ToneSpan& span : buzzer_.tones().all(bench_.board().now(), from)) {
    tones.push_back(make_tone(bench_, span));
  }
  return tones;
}

}  // namespace avrhil
