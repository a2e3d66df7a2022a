// The one clock and the one event queue of a simulation.
#pragma once

#include <functional>
#include <vector>

#include "simulator/support/inputs.hpp"
#include "simulator/support/states.hpp"
#include "simulator/support/time.hpp"

namespace avrhil {

class Alarm;

class Scheduler {
 public:
  Scheduler() = default;
  Scheduler(const Scheduler&) = delete;
  Scheduler& operator=(const Scheduler&) = delete;

  // While an alarm rings, this is the cycle that it was set for.
  Cycles now() const { return now_; }
  // When the next alarm rings, or `never`.
  Cycles next() const { return next_; }
  // The same, but for an alarm that may ring late. The CPU must stop here.
  Cycles next_urgent() const { return is_late_ ? urgent_time() : next_; }

  // Rings every alarm that is due by `time`, in order, and leaves the clock there.
  void advance_to(Cycles time) {
    while (next_ <= time) {
      ring_next();
    }
    now_ = time;
  }

  // For whoever is about to change or look at what an alarm's leap passes over: the alarm goes
  // back to its first time, and all that would have rung by now does.
  void undo_leap() {
    ++stirs_;
    if (is_leaping()) [[unlikely]] {
      const Cycles present = now_;
      take_back_leap();
      advance_to(present);
    }
  }
  bool is_leaping() const { return leaper_ != nullptr; }
  // The soonest alarm is in a leap that may end late. Host code looks at this too.
  const bool& is_late() const { return is_late_; }
  // Goes up by one at each ring and each undo_leap, so at anything that could spoil a leap.
  std::uint64_t stirs() const { return stirs_; }

  // Makes Board::run_until return once the present instruction is done.
  void request_stop() { stop_requested_ = true; }
  bool stop_requested() const { return stop_requested_; }
  void clear_stop() { stop_requested_ = false; }

  // What changes in the models that run on this clock, and what was done to them.
  States states;
  Inputs inputs{now_};

 private:
  friend class Alarm;
  Cycles urgent_time() const;
  void ring_next();
  void take_back_leap();
  void insert(Alarm* alarm);
  void remove(Alarm* alarm);

  Cycles now_ = 0;
  Cycles next_ = never;
  bool stop_requested_ = false;
  bool has_leapt_ = false;
  bool is_late_ = false;
  std::uint64_t alarms_made_ = 0;
  std::vector<Alarm*> queue_;  // the soonest is last
  // No leap lasts beyond the end of a run, so a save holds none.
  Alarm* leaper_ = nullptr;
  Cycles leap_from_ = 0;
  std::uint64_t stirs_ = 0;
  Kept kept_{states, now_, alarms_made_, inputs.state};
};

// Calls back once, at a set cycle. Alarms of one cycle ring in the order of their construction.
// A save keeps its setting and its place in that order.
class Alarm {
 public:
  Alarm(Scheduler& scheduler, std::function<void()> ring);
  ~Alarm() { cancel(); }
  Alarm(const Alarm&) = delete;
  Alarm& operator=(const Alarm&) = delete;

  // Replaces the previous setting. A time in the past means now; `never` cancels.
  void set(Cycles time);
  void set_in(Cycles delay) { set(scheduler_.now() + delay); }
  void cancel() { set(never); }
  // After `set`, for the first of a row of rings that nobody would notice: rings at `time` instead,
  // unless another alarm rings first or the scheduler is told to undo it.
  void leap_to(Cycles time);
  // For an alarm that is not set: as `set(first)` and `leap_to(time)`, where nobody would notice
  // the last ring either. The CPU may run past it, and it then rings late, though still in its
  // order and seeing its own cycle.
  void leap_late(Cycles first, Cycles time);
  // While it rings: whether that is at the end of a leap.
  bool has_leapt() const { return scheduler_.has_leapt_; }
  bool is_set() const { return time_ != never; }
  Cycles time() const { return time_; }
  // Cancels it, and gives it the place in the order that a new one would get.
  void renew();

 private:
  friend class Scheduler;
  void move_to(Cycles time);

  Scheduler& scheduler_;
  std::function<void()> ring_;
  std::uint64_t rank_;
  Cycles time_ = never;
  Kept kept_;
};

inline Cycles Scheduler::urgent_time() const {
  return queue_.front() != leaper_ ? queue_.end()[-2]->time_ : never;
}

inline void Alarm::leap_late(Cycles first, Cycles time) {
  Scheduler& clock = scheduler_;
  if (time >= clock.next_ || clock.is_leaping()) {
    return set(first);
  }
  time_ = clock.next_ = time;
  clock.leaper_ = this;
  clock.leap_from_ = first;
  clock.is_late_ = true;
  clock.queue_.push_back(this);
}

}  // namespace avrhil
