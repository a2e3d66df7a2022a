// A passive buzzer or piezo element, between a pin and a rail or between two pins.
#pragma once

#include <optional>
#include <string>

#include "simulator/parts/part.hpp"
#include "simulator/trace/tones.hpp"

namespace avrhil {

class Buzzer : public Part {
 public:
  Buzzer(const PartDescription& description, Surroundings& surroundings);

  const ToneTracker& tones() const { return tones_; }
  ChannelId channel() const { return channel_; }
  // Says so when nothing has ever driven one of its ends.
  std::optional<std::string> wiring_problem() const;

 private:
  void update();

  Net& plus_;
  Net& minus_;
  ChannelId channel_;
  ToneTracker tones_;
  int voltage_sign_ = 0;
  bool is_pushed_ = false;
  bool was_driven_ = false;
};

}  // namespace avrhil
