#include "harness/bench/watch.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "harness/bench/bench.hpp"
#include "simulator/parts/button/button.hpp"
#include "simulator/parts/led/led.hpp"

namespace avrhil {
namespace {

constexpr std::size_t most_singles_shown = 12;

struct PreviousMatch {
  Cycles next_begin = 0;
};

struct Seen {
  const Led* led;
  FlashSpan span;
};

class Watcher {
 public:
  Watcher(Bench& bench, const WatchOptions& options)
      : bench_(bench),
        board_(bench.board()),
        options_(options),
        called_at_(board_.now()),
        within_(bench.cycles(options.within)),
        start_(std::max(bench.window_start(options.since, called_at_ + within_),
                        options.since ? 0 : bench.state<PreviousMatch>().next_begin)),
        progress_(called_at_) {
    for (const std::string& name : options.leds) {
      Led* led = &bench.part<Led>("LED", name);
      if (std::find(leds_.begin(), leds_.end(), led) == leds_.end()) {
        leds_.push_back(led);
      }
    }
    if (leds_.empty()) {
      leds_ = board_.parts<Led>();
    }
    taken_.resize(leds_.size());
    for (const Button* button : board_.parts<Button>()) {
      button_nets_.insert(button_nets_.end(), button->nets().begin(), button->nets().end());
    }
    if (options.count < 1) {
      bench.refuse("watch needs a count of at least 1, or it would check nothing");
    }
    if (leds_.empty()) {
      bench.refuse("watch needs an LED; this board has none");
    }
    if (options.ready_on_poll && button_nets_.empty()) {
      bench.refuse(R"(ready = "poll" needs a button; this board has none)");
    }
  }

  std::vector<Flash> run() {
    bool is_done = false;
    Cycles limit = 0;
    const auto has_news = [&] {
      take_finished();
      is_done = is_complete();
      return is_done || deadline() != limit;
    };
    while (!is_done) {
      take_finished();
      limit = deadline();
      if (!bench_.run_until(has_news, limit)) {
        fail();
      }
    }
    const auto first = goes_on() ? singles_.end() - options_.count : singles_.begin();
    std::vector<Flash> flashes;
    for (auto seen = first; seen != first + options_.count; ++seen) {
      flashes.push_back(make_flash(bench_, *seen->led, seen->span));
      bench_.state<PreviousMatch>().next_begin = seen->span.begin + 1;
    }
    if (!options_.since) {
      bench_.note_answer("a flash of " + quote(first->led->name()), first->span.begin);
    }
    return flashes;
  }

 private:
  bool goes_on() const { return options_.quiet || options_.ready_on_poll; }
  bool has_enough() const { return static_cast<int>(singles_.size()) >= options_.count; }

  bool overlaps(const Led& other, const FlashSpan& span) const {
    const FlashTracker& flashes = other.flashes();
    const auto shares = [&](const FlashSpan& each) {
      return flashes.is_visible({std::max(each.begin, span.begin), std::min(each.end, span.end)});
    };
    const std::vector<FlashSpan>& finished = flashes.finished(board_.now());
    auto each = std::partition_point(finished.begin(), finished.end(),
                                     [&](const FlashSpan& old) { return old.end <= span.begin; });
    for (; each != finished.end() && each->begin < span.end; ++each) {
      if (shares(*each)) {
        return true;
      }
    }
    const std::optional<FlashSpan> open = flashes.open(board_.now());
    return open && shares(*open);
  }

  bool is_single(const Seen& seen) const {
    return std::none_of(leds_.begin(), leds_.end(), [&](const Led* other) {
      return other != seen.led && overlaps(*other, seen.span);
    });
  }

  void take_finished() {
    std::vector<Seen> news;
    for (std::size_t index = 0; index < leds_.size(); ++index) {
      const std::vector<FlashSpan>& finished = leds_[index]->flashes().finished(board_.now());
      for (; taken_[index] < finished.size(); ++taken_[index]) {
        news.push_back({leds_[index], finished[taken_[index]]});
      }
    }
    std::stable_sort(news.begin(), news.end(), [](const Seen& first, const Seen& second) {
      return first.span.begin < second.span.begin;
    });
    for (const Seen& seen : news) {
      dark_since_ = std::max(dark_since_, seen.span.end);
      if (seen.span.begin < start_) {
        earlier_ = seen;
      } else if (is_single(seen)) {
        singles_.push_back(seen);
        progress_ = std::max(progress_, seen.span.end);
      } else {
        ++shared_;
      }
    }
  }

  bool is_complete() {
    bool is_dark = true;
    for (const Led* led : leds_) {
      wake_on_change(bench_, *led);
      is_dark = is_dark && !led->flashes().open(board_.now());
    }
    if (!has_enough() || !goes_on()) {
      return has_enough();
    }
    if (!is_dark) {
      return false;
    }
    if (options_.quiet) {
      const Cycles quiet_at = dark_since_ + bench_.cycles(*options_.quiet);
      bench_.wake_at(quiet_at);
      if (board_.now() >= quiet_at) {
        return true;
      }
    }
    return options_.ready_on_poll &&
           std::any_of(button_nets_.begin(), button_nets_.end(), [&](const Net* net) {
             bench_.wake_on_read(*net);
             return board_.polling().last_read(*net).value_or(-1) >= dark_since_;
           });
  }

  // The next flash has `within` to begin, and as long again to end.
  Cycles deadline() const {
    const Cycles gap = leds_.front()->flashes().bridged_gap();
    Cycles to_begin = progress_ + within_;
    if (has_enough()) {
      const Cycles quiet = options_.quiet ? bench_.cycles(*options_.quiet) : 0;
      to_begin = std::max(progress_, dark_since_) + std::max(within_, quiet);
    }
    Cycles limit = to_begin;
    for (const Led* led : leds_) {
      const std::optional<FlashSpan> open = led->flashes().open(board_.now());
      if (open && open->begin <= to_begin && (open->begin >= start_ || has_enough())) {
        limit = std::max(limit, std::max(open->begin, called_at_) + within_ + gap);
      }
    }
    return limit;
  }

  std::string describe_singles() const {
    std::string text = fmt::format("{} seen", singles_.size());
    const std::size_t first = singles_.size() - std::min(singles_.size(), most_singles_shown);
    for (std::size_t index = first; index < singles_.size(); ++index) {
      text += index > first ? ", " : (first > 0 ? ": ..., " : ": ");
      text += singles_[index].led->name();
    }
    return text;
  }

  [[noreturn]] void fail() {
    std::vector<FailureRow> rows{{"observed", describe_singles()}};
    if (shared_ > 0) {
      rows.push_back({"note", fmt::format("{} more did not count: another LED was on", shared_)});
    }
    for (const Led* led : leds_) {
      const std::optional<FlashSpan> open = led->flashes().open(board_.now());
      if (open && led->flashes().is_visible(*open)) {
        rows.push_back({"note", fmt::format("LED {} has been on since {}", quote(led->name()),
                                            format_time(bench_.time_of(open->begin)))});
      } else if (const std::optional<std::string> problem = led->wiring_problem()) {
        rows.push_back({"note", *problem});
      }
    }
    const std::string within = format_duration(options_.within);
    if (has_enough()) {
      bench_.fail(options_.ready_on_poll
                      ? "the firmware to read a button within " + within + " of the last flash"
                      : "the LEDs to stay dark for " + format_duration(*options_.quiet),
                  std::move(rows));
    }
    if (earlier_) {
      rows.push_back(bench_.too_early("a flash of " + quote(earlier_->led->name()),
                                      earlier_->span.begin, options_.since));
    }
    bench_.fail(options_.count == 1 ? "a flash of a single LED within " + within
                                    : fmt::format("{} flashes of a single LED, each within {}",
                                                  options_.count, within),
                std::move(rows));
  }

  Bench& bench_;
  Board& board_;
  const WatchOptions& options_;
  Cycles called_at_;
  Cycles within_;
  Cycles start_;
  Cycles progress_;
  Cycles dark_since_ = 0;
  std::vector<Led*> leds_;
  std::vector<std::size_t> taken_;  // of each LED's finished flashes
  std::vector<const Net*> button_nets_;
  std::vector<Seen> singles_;
  std::size_t shared_ = 0;
  std::optional<Seen> earlier_;
};

}  // namespace

std::vector<Flash> watch_flashes(Bench& bench, const WatchOptions& options) {
  const Bench::Step step = bench.check(fmt::format("watch{{count = {}}}", options.count));
  return Watcher(bench, options).run();
}

}  // namespace avrhil
