// What the bench tries again and again as time runs: a wait's condition, and standing checks.
#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "harness/bench/bench.hpp"
#include "harness/bench/check_record.hpp"
#include "harness/bench/encore.hpp"
#include "harness/bench/rewinding.hpp"

namespace avrhil {
namespace {

using namespace std::chrono_literals;

// A flag that is set for as long as this lives.
class Raised {
 public:
  explicit Raised(bool& flag) : flag_(flag) { flag_ = true; }
  ~Raised() { flag_ = false; }
  Raised(const Raised&) = delete;
  Raised& operator=(const Raised&) = delete;

 private:
  bool& flag_;
};

}  // namespace

bool Bench::wait(Duration duration, const std::function<bool()>& condition) {
  const Step logged = step(fmt::format("wait up to {} for a condition", format_duration(duration)));
  const Cycles deadline = after(duration);
  Duration next_try = now();
  return run_until(
      [&] {
        if (board_.now() >= std::min(cycles(next_try), deadline)) {
          next_try += 1ms;
          const Raised reading(is_in_condition_);
          if (condition()) {
            return true;
          }
        }
        wake_at(cycles(next_try));
        return false;
      },
      deadline);
}

void Bench::never_that(std::function<bool()> condition, const std::string& why) {
  const Step logged = check("never.that " + quote(why));
  stand(
      [this, condition = std::move(condition), why, next_try = board_.now()](bool is_end) mutable {
        if (is_end) {
          note_absence();
        }
        if (is_end || (board_.now() < next_try && board_.now() != ended_at_)) {
          return;
        }
        next_try += cycles(1ms);
        const Raised reading(is_in_condition_);
        if (condition()) {
          fail("never: " + why, "it was so at " + format_time(now()));
        }
      },
      1ms);
}

void Bench::stand(std::function<void(bool is_end)> look, Duration interval) {
  if (auto& record = state<CheckRecord>();
      open_steps_ > 0 && record.latest_step == steps_taken(*this)) {
    record.has_standing_check = true;
  }
  standing_.push_back(
      {std::move(look), locate(), board_.now(), std::max<Cycles>(cycles(interval), 1)});
  look_at(standing_.back(), false);
}

void Bench::look_at(const Standing& standing, bool is_end) {
  looking_ = &standing;
  try {
    standing.look(is_end);
  } catch (const std::exception&) {
    state<Encore>().has_standing_check_failed = true;
    stop(std::current_exception());
  }
  looking_ = nullptr;
  throw_if_stopped();
}

Cycles Bench::next_look() const {
  Cycles next = never;
  for (const Standing& standing : standing_) {
    const Cycles late = (board_.now() - standing.began) % standing.interval;
    next = std::min(next, board_.now() - late + standing.interval);
  }
  return next;
}

}  // namespace avrhil
