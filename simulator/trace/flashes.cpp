#include "simulator/trace/flashes.hpp"

#include <algorithm>
#include <utility>

namespace avrhil {

using namespace std::chrono_literals;

FlashTracker::FlashTracker(const Clock& clock)
    : bridged_gap_(clock.cycles(20ms)), shortest_light_(clock.cycles(1ms)) {}

void FlashTracker::add_edge(Cycles at, bool lit) {
  if (lit == is_lit_) {
    return;
  }
  close_if_over(at);
  if (!lit) {
    lit_cycles_ += at - last_edge_;
  } else if (open_since_) {
    gap_before_latest_ = std::exchange(latest_gap_, at - last_edge_);
  } else {
    open_since_ = at;
    latest_gap_ = 0;
    gap_before_latest_ = 0;
  }
  is_lit_ = lit;
  last_edge_ = at;
}

const std::vector<FlashSpan>& FlashTracker::finished(Cycles now) const {
  close_if_over(now);
  return finished_;
}

std::optional<FlashSpan> FlashTracker::open(Cycles now) const {
  close_if_over(now);
  if (!open_since_) {
    return std::nullopt;
  }
  return FlashSpan{*open_since_, is_lit_ ? now : last_edge_};
}

bool FlashTracker::is_in_usual_gap(Cycles now) const {
  return !is_lit_ && open(now) && now - last_edge_ < std::min(latest_gap_, gap_before_latest_);
}

void FlashTracker::close_if_over(Cycles now) const {
  if (open_since_ && !is_lit_ && now - last_edge_ >= bridged_gap_) {
    const FlashSpan span{*open_since_, last_edge_};
    if (is_visible(span)) {
      finished_.push_back(span);
    }
    open_since_.reset();
  }
}

}  // namespace avrhil
