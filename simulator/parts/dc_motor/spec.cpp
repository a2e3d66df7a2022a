#include "simulator/parts/dc_motor/dc_motor.hpp"
#include "simulator/parts/part_spec.hpp"

namespace avrhil {

PartSpec dc_motor_spec() {
  return {
      .name = "dc_motor",
      .noun = "DC motor",
      .summary =
          "A DC motor with no load. Its readings follow the pins within 40 ms, and PWM from 40 Hz "
          "up counts as its duty. It coasts five times as long as it takes to brake.",
      .example = R"(fan = { pin = "D9", rpm = 3000 })",
      .wirings = {{{{.key = "pin",
                     .help = "While it is high, a transistor turns the motor forward.",
                     .terminals = {"a"}}},
                   "one transistor"},
                  {{{"pins",
                     "Two outputs of a driver. It turns forward if the first is high.",
                     PinRole::drives,
                     PinUse::alone,
                     {"a", "b"}}},
                   "an H-bridge"}},
      .rails = {{"b", "GND"}},
      .settings = {ValueSpec::number("rpm", {10, 1e5}, 200, "", "Its speed at the full supply."),
                   ValueSpec::number("least_drive", {0, 100}, 15, "%",
                                     "With less drive than this, friction keeps it from turning."),
                   ValueSpec::duration("lag", 50,
                                       "How long it takes to get 63 % of the way to a new speed.")},
      .readings = {{.value =
                        ValueSpec::number("drive", {-100, 100}, {}, "%",
                                          "The mean voltage across it, as a share of the supply."),
                    .get = getter(&DcMotor::drive),
                    .tolerance = 1},
                   {ValueSpec::number("rpm", {-1e5, 1e5}, {}, "",
                                      "Its speed. Backward is negative."),
                    getter(&DcMotor::rpm)},
                   {ValueSpec::choice("direction", {"stopped", "forward", "backward"},
                                      "Which way the shaft is turning."),
                    getter(&DcMotor::direction)}},
      .make = make_a<DcMotor>,
  };
}

}  // namespace avrhil
