#include "harness/bench/servo.hpp"

#include <fmt/core.h>

#include <cmath>

#include "simulator/parts/servo.hpp"

namespace avrhil {

ServoChecks::ServoChecks(Bench& bench, const std::string& name)
    : ServoChecks(bench, bench.part<Servo>("servo", name)) {}

ServoChecks::ServoChecks(Bench& bench, Servo& servo) : DisplayChecks(bench, servo), servo_(servo) {}

std::optional<double> ServoChecks::angle() const {
  settle();
  return servo_.angle();
}

Match ServoChecks::expect_angle(double degrees, const AngleOptions& options) const {
  if (!(degrees >= 0 && degrees <= servo_.travel())) {
    bench().refuse(
        fmt::format("this servo turns from 0 to {:g}°, not to {:g}°", servo_.travel(), degrees));
  }
  if (!(options.tolerance >= 0 && options.tolerance < servo_.travel() / 2)) {
    bench().refuse("the tolerance of an angle must be from 0 to less than half the servo's travel");
  }
  return expect_state(
      fmt::format("expect_angle({:g})", degrees),
      fmt::format("be at {:g}° ± {:g}°", degrees, options.tolerance), options.within,
      [&] { return servo_.angle() && std::abs(*servo_.angle() - degrees) <= options.tolerance; });
}

std::string ServoChecks::describe() const {
  return servo_.angle() ? fmt::format("{:.1f}°", *servo_.angle()) : "it has had no valid pulse";
}

}  // namespace avrhil
