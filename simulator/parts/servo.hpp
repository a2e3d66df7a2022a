// A hobby servo. Terminal: signal. Settings: min_pulse and max_pulse (ms), travel (degrees).
#pragma once

#include <array>
#include <optional>

#include "simulator/parts/logic_input.hpp"
#include "simulator/parts/readout.hpp"

namespace avrhil {

class Servo : public Display {
 public:
  Servo(const PartDescription& description, Surroundings& surroundings);

  // Where the pulses send the horn; it takes no time to get there. Nothing before the first pulse.
  std::optional<double> angle() const { return angle_; }
  double travel() const { return travel_; }
  // The next pulse is due, and may ask for another angle.
  bool is_changing() const override;

 private:
  void pulse_ended();
  void follow(double pulse_ms, double period_ms);

  double shortest_ms_;
  double longest_ms_;
  double travel_;
  std::optional<Cycles> rose_at_;
  Cycles previous_pulse_at_ = -never;
  std::array<double, 2> earlier_ms_{};
  double pulse_ms_ = 0;
  std::optional<double> angle_;
  LogicInput signal_;
};

}  // namespace avrhil
