// Gives the passing of time to a Redraws or a Dwell, which know no clock of their own.
#pragma once

#include <utility>

#include "simulator/support/scheduler.hpp"

namespace avrhil {

template <typename Tracker>
class Timed {
 public:
  template <typename... Arguments>
  explicit Timed(Scheduler& scheduler, Arguments&&... arguments)
      : scheduler_(scheduler),
        tracker_(std::forward<Arguments>(arguments)...),
        alarm_(scheduler, [this] { tell(&Tracker::advance); }) {
    tracker_.keep_in(kept_);
  }

  // Calls the tracker with the present time and these arguments. An alarm that is too early is left
  // to ring, which costs less than to move it for each byte.
  template <typename Call, typename... Arguments>
  void tell(Call call, Arguments&&... arguments) {
    (tracker_.*call)(scheduler_.now(), std::forward<Arguments>(arguments)...);
    if (tracker_.due() < alarm_.time()) {
      alarm_.set(tracker_.due());
    }
  }
  const Tracker& tracker() const { return tracker_; }

 private:
  Scheduler& scheduler_;
  Tracker tracker_;
  Alarm alarm_;
  Kept kept_{scheduler_.states};
};

}  // namespace avrhil
