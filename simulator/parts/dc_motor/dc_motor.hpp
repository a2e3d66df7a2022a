// A DC motor, whose speed follows the mean voltage across it with a lag.
#pragma once

#include "simulator/parts/gauge.hpp"

namespace avrhil {

class DcMotor : public Gauge {
 public:
  DcMotor(const PartDescription& description, Surroundings& surroundings);

  // In percent of the supply. It is negative when the second terminal is the higher.
  std::int64_t drive() const { return state_.drive; }
  std::int64_t rpm() const;
  std::string direction() const;

 private:
  // PWM is measured over windows of whole periods.
  struct State {
    int polarity = 0;
    bool is_shorted = false;
    Cycles changed_at = 0;
    Cycles window_from = 0;
    Cycles driven = 0;  // forward less backward, in this window
    Cycles shorted = 0;
    std::int64_t drive = 0;
    double speed = 0;  // as a share of the full speed
  };

  void terminals_changed();
  void take_in_time();
  void close_window();
  void open_window();

  Net& first_;
  Net& second_;
  double full_rpm_;
  double least_drive_;  // in percent
  double lag_;          // in cycles
  Cycles shortest_window_;
  Cycles longest_window_;
  State state_;
  Alarm window_end_;
};

}  // namespace avrhil
