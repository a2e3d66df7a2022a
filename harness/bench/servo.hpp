// Checks on a servo, in degrees.
#pragma once

#include "harness/bench/display.hpp"

namespace avrhil {

class Servo;

struct AngleOptions {
  Duration within = usual_wait;
  double tolerance = 2;
};

class ServoChecks final : public DisplayChecks {
 public:
  ServoChecks(Bench& bench, const std::string& name);

  // Nothing until it has had a pulse.
  std::optional<double> angle() const;
  Match expect_angle(double degrees, const AngleOptions& options = {}) const;

 private:
  ServoChecks(Bench& bench, Servo& servo);
  std::string describe() const override;

  Servo& servo_;
};

}  // namespace avrhil
