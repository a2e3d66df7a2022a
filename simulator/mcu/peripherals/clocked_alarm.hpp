// An alarm whose time stands still while its peripheral's clock is stopped.
#pragma once

#include <optional>
#include <utility>

#include "simulator/support/scheduler.hpp"

namespace avrhil {

class ClockedAlarm {
 public:
  ClockedAlarm(Scheduler& scheduler, std::function<void()> ring)
      : scheduler_(scheduler),
        alarm_(scheduler, std::move(ring)),
        kept_(scheduler.states, state_) {}

  void set_in(Cycles delay) {
    if (state_.is_paused) {
      state_.left = delay;
    } else {
      alarm_.set_in(delay);
    }
  }
  void leap_by(Cycles delay) { alarm_.leap_to(alarm_.time() + delay); }
  // Only while its clock runs.
  void leap_late(Cycles first, Cycles time) { alarm_.leap_late(first, time); }
  bool has_leapt() const { return alarm_.has_leapt(); }
  void cancel() {
    state_.left.reset();
    alarm_.cancel();
  }
  bool is_set() const { return alarm_.is_set() || state_.left; }
  bool is_running() const { return alarm_.is_set(); }

  void pause(bool is_paused) {
    state_.is_paused = is_paused;
    if (is_paused && alarm_.is_set()) {
      state_.left = alarm_.time() - scheduler_.now();
      alarm_.cancel();
    } else if (const auto left = is_paused ? std::nullopt : std::exchange(state_.left, {})) {
      alarm_.set_in(*left);
    }
  }

 private:
  struct State {
    bool is_paused = false;
    std::optional<Cycles> left;  // while it is paused
  };

  Scheduler& scheduler_;
  Alarm alarm_;
  State state_;
  Kept kept_;
};

}  // namespace avrhil
