#include "harness/bench/bench.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "harness/bench/check_record.hpp"
#include "harness/bench/encore.hpp"
#include "harness/bench/judge.hpp"
#include "harness/bench/rewinding.hpp"
#include "harness/bench/sweep_record.hpp"

namespace avrhil {
namespace {

using namespace std::chrono_literals;

constexpr std::size_t most_steps = 10'000;
// A part still at work on a halted board (a bouncing contact, a fading display) acts this soon.
constexpr Duration longest_afterlife = 100ms;
constexpr Duration longest_pause = 500ms;  // within one run of stimuli

Cycles timeout_of(Board& board, const std::optional<Duration>& timeout) {
  const std::uint64_t limit = board.surroundings().limits.simulated_seconds;
  check_timeout(timeout, board.surroundings().limits);
  const Duration usual = std::chrono::seconds(std::min<std::uint64_t>(limit, usual_timeout / 1s));
  return board.clock().cycles(timeout.value_or(usual));
}

}  // namespace

void check_timeout(const std::optional<Duration>& timeout, const Limits& limits) {
  const std::uint64_t limit = limits.simulated_seconds;
  if (timeout && to_milliseconds(*timeout) > static_cast<double>(limit) * 1e3) {
    throw LimitError(
        fmt::format("a timeout of {} is beyond the limit of {} simulated seconds; raise it with "
                    "--max-simulated-seconds",
                    format_duration(*timeout), limit));
  }
}

// What the latest try of a condition asked for. The trace's observers share it, and outlive the
// bench.
struct Bench::Wakes {
  std::map<ChannelId, std::function<bool(const Event&)>> channels;  // empty when not armed
  std::optional<Cycles> time;

  void clear(Board& board) {
    for (auto& channel : channels) {
      channel.second = nullptr;
    }
    time.reset();
    board.polling().cancel_stops();
  }
};

Bench::Bench(Board& board, BenchOptions options)
    : board_(board),
      options_(std::move(options)),
      timeout_(timeout_of(board, options_.timeout)),
      wakes_(std::make_shared<Wakes>()) {
  for (const FaultKind kind : options_.allow) {
    board_.diagnostics().allow(kind);
  }
}

Bench::~Bench() {
  wakes_->clear(board_);
}

void Bench::wait(Duration duration) {
  const Step logged = step("wait " + format_duration(duration));
  note_wait(*this, duration);
  run_to(after(duration));
}

void Bench::expect(bool holds, const std::string& expected, const std::string& observed) {
  const Step logged = check("expect " + expected);
  if (!holds) {
    fail(expected, observed);
  }
}

void Bench::finish() {
  throw_if_stopped();
  if (const std::function<void()> play = std::exchange(state<Encore>().play, nullptr)) {
    play();
  }
  judge_board();
  ended_at_ = board_.now();
  for (const bool may_let_time_pass : {false, true}) {
    for (const Standing& standing : standing_) {
      look_at(standing, may_let_time_pass);
    }
  }
  firmware().check_for_abort();
  if (checks_ == 0) {
    refuse("this scenario checks nothing: it needs a call of expect, match or watch");
  }
  // A program may go on with the bench after this, and finish it again.
  if (std::exchange(ended_at_, never) + state<Rewinding>().taken_back == 0) {
    refuse("no time passed in this scenario, so the firmware never ran: let it wait for something");
  }
  if (const auto problem = state<SweepRecord>().problem(options_.power_cuts, checks_)) {
    refuse(*problem);
  }
  judge_warnings();
}

void Bench::set_locator(std::function<std::vector<ScriptPlace>()> locator) {
  locator_ = std::move(locator);
}

std::vector<ScriptPlace> Bench::locate() const {
  if (looking_ != nullptr) {
    return looking_->places;
  }
  std::vector<ScriptPlace> places = locator_ ? locator_() : std::vector<ScriptPlace>();
  if (places.empty()) {
    places.emplace_back();
  }
  return places;
}

void Bench::print(std::string_view text) {
  board_.surroundings().log.add(text);
}

void Bench::stop(std::exception_ptr reason) {
  if (!stopped_) {
    stopped_ = std::move(reason);
    if (open_steps_ > 0) {
      steps_.back().failed = true;
    }
  }
}

void Bench::throw_if_stopped() const {
  if (stopped_) {
    std::rethrow_exception(stopped_);
  }
}

Bench::Step::Step(Bench& bench, std::string text) : bench_(bench) {
  bench.throw_if_stopped();
  if (bench.is_in_condition_) {
    bench.refuse(fmt::format("the condition of {} may only read, and this one calls {}",
                             bench.looking_ != nullptr ? "never.that" : "a wait", text));
  }
  if (bench.open_steps_ == 0) {
    if (bench.steps_.size() == most_steps) {
      bench.steps_.pop_front();
      ++bench.state<Rewinding>().dropped_steps;
    }
    const Cycles now = bench.board_.now();
    const std::vector<ScriptPlace> places = bench.locate();
    bench.steps_.push_back({now, now, std::move(text), places.front(), false, places.back()});
  }
  ++bench.open_steps_;
}

Bench::Step::~Step() {
  --bench_.open_steps_;
  bench_.steps_.back().end = bench_.board_.now();
  if (bench_.stimulus_returned_at_ == never) {
    bench_.stimulus_returned_at_ = bench_.board_.now();
  }
}

Bench::Step Bench::check(std::string text) {
  ++checks_;
  state<CheckRecord>().latest_step = steps_taken(*this) + (open_steps_ == 0 ? 1 : 0);
  return step(std::move(text));
}

void Bench::note_stimulus(std::string description) {
  const Cycles called_at = open_steps_ > 0 ? steps_.back().begin : board_.now();
  if (checks_at_stimulus_ != checks_ || called_at - stimulus_returned_at_ > cycles(longest_pause)) {
    stimuli_began_at_ = board_.now();
  }
  checks_at_stimulus_ = checks_;
  stimulus_at_ = board_.now();
  stimulus_returned_at_ = open_steps_ > 0 ? never : stimulus_at_;
  stimulus_ = std::move(description);
}

void Bench::note_seen(StepSight sight) {
  if (open_steps_ > 0) {
    steps_.back().seen = std::move(sight);
  }
}

void Bench::note_restart(std::string description) {
  note_stimulus(std::move(description));
  stimuli_began_at_ = stimulus_at_;
  checks_at_stimulus_.reset();
}

Cycles Bench::window_start(const std::optional<Duration>& since, Cycles end) {
  const Cycles start = window_start(since);
  if (start > end) {
    refuse(fmt::format("this check would start to look at {} (`since`), after it ends at {}",
                       format_time(time_of(start)), format_time(time_of(end))));
  }
  return start;
}

Cycles Bench::window_start(const std::optional<Duration>& since) {
  return since ? cycles(*since) : stimulus_at_;
}

bool Bench::run_until(const std::function<bool()>& condition, Cycles deadline) {
  throw_if_stopped();
  while (true) {
    wakes_->clear(board_);
    const bool holds = condition();
    throw_if_stopped();
    const Cycles now = board_.now();
    Cycles next = wakes_->time.value_or(now + cycles(1ms));
    bool is_hopeless = false;
    if (next == never && board_.mcu().is_finished()) {
      next = board_.scheduler().next();
      is_hopeless = next > now + cycles(longest_afterlife);
    }
    if (holds || now >= deadline || is_hopeless) {
      wakes_->clear(board_);
      return holds;
    }
    run_board(std::clamp(next, now + 1, deadline));
  }
}

void Bench::run_to(Cycles time) {
  throw_if_stopped();
  while (board_.now() < time) {
    run_board(time);
  }
}

void Bench::wake_on(ChannelId channel, std::function<bool(const Event&)> is_wanted) {
  const bool is_new = !wakes_->channels.contains(channel);
  auto& armed = wakes_->channels[channel];
  if (is_new) {
    board_.trace().observe(
        channel, [kept = wakes_, &armed, &scheduler = board_.scheduler()](const Event& event) {
          if (armed && armed(event)) {
            scheduler.request_stop();
          }
        });
  }
  armed = is_wanted ? std::move(is_wanted) : [](const Event&) { return true; };
  wake_at(never);
}

void Bench::wake_on_read(const Net& net) {
  board_.polling().stop_at_next_read(net);
  wake_at(never);
}

void Bench::wake_at(Cycles time) {
  wakes_->time = std::min(time, wakes_->time.value_or(never));
}

void Bench::set_interruption(std::function<void()> interruption) {
  interruption_ = std::move(interruption);
}

void Bench::run_board(Cycles deadline) {
  // After its end the board runs only to hear out what had begun, which no timeout cuts short.
  const bool has_ended = ended_at_ != never;
  if (board_.now() >= timeout_ && !has_ended) {
    fail_for_timeout();
  }
  try {
    board_.run_until(std::min({deadline, has_ended ? never : timeout_, next_look()}));
  } catch (const std::exception&) {
    stop(std::current_exception());
    throw;
  }
  if (has_ended) {
    board_.diagnostics().dismiss_fault();
    return;
  }
  judge_board();
  if (looking_ == nullptr) {
    for (const Standing& standing : standing_) {
      look_at(standing, false);
    }
  }
  if (interruption_) {
    interruption_();
  }
}

Cycles Bench::cycles(Duration duration) {
  if (duration < Duration::zero()) {
    refuse(fmt::format("a duration cannot be {} ms", to_milliseconds(duration)));
  }
  return board_.clock().cycles(duration);
}

Cycles Bench::after_whole(Duration duration) {
  if (cycles(duration) == 0) {
    refuse("a duration of zero would check nothing");
  }
  return after(duration);
}

}  // namespace avrhil
