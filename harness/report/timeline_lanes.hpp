// The items that a timeline shows for one channel of the trace.
#pragma once

#include <memory>
#include <utility>

#include "harness/report/timeline_json.hpp"

namespace avrhil {

class LaneBuilder {
 public:
  explicit LaneBuilder(const Recording& recording)
      : recording_(recording), items_(recording.clock) {}
  virtual ~LaneBuilder() = default;

  virtual void add(const Event& event) = 0;
  // Called once, after the last event.
  LaneItems finish() {
    close();
    return std::move(items_);
  }

 protected:
  // Adds the item that is still open, if any.
  virtual void close() {}

  const Recording& recording_;
  LaneItems items_;
};

// Null for a buzzer, whose lane is made from its tones.
std::unique_ptr<LaneBuilder> make_lane_builder(const Recording& recording, ChannelKind kind,
                                               Cycles frame_cycles);

}  // namespace avrhil
