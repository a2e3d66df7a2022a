#include "simulator/parts/gas_sensor/gas_sensor.hpp"
#include "simulator/parts/part_spec.hpp"
#include "simulator/parts/resistor/resistors.hpp"

namespace avrhil {
namespace {

// Wokwi has had two names for each output.
void fit_gas_sensor(Fitting& fitting) {
  fitting.part().nets["analog"] = fitting.net(fitting.is_wired("AOUT") ? "AOUT" : "AO");
  fitting.part().nets["digital"] = fitting.net(fitting.is_wired("DOUT") ? "DOUT" : "DO");
  fit_divider_ends(fitting);
}

}  // namespace

PartSpec gas_sensor_spec() {
  const auto ppm = ValueSpec::number("ppm", {0.1, 100'000}, 400, "ppm", "The gas in the air.");
  return {
      .name = "gas_sensor",
      .noun = "gas sensor",
      .summary =
          "An MQ-2 module that has warmed up: its sensor is above a resistor of 10 kΩ, so the "
          "voltage rises with the gas. Real sensors differ widely, so give yours its own `ohms`.",
      .example = R"(smoke = { pin = "A0", digital = "D2", ppm = 10 })",
      .wirings = {{{{"pin", "Its analog output.", PinRole::samples, PinUse::alone, {"analog"}, 0},
                    {.key = "digital",
                     .help = "Its comparator, which is low above the threshold.",
                     .role = PinRole::reads,
                     .least = 0}}}},
      .other_terminals = {"low", "high"},
      .settings = {ppm,
                   ValueSpec::number("threshold", {0, supply_volts}, 4.4, "V",
                                     "Where the comparator switches."),
                   ohms_setting(15e3, "The sensor's resistance at 1 ppm."),
                   ValueSpec::number("gamma", {0.1, 2}, 0.41, "",
                                     "The resistance goes as the gas to the power of minus this.")},
      .controls = {{ppm, getter(&GasSensor::ppm), setter(&GasSensor::set_ppm), 25, 2000}},
      .wokwi = {{.type = "wokwi-gas-sensor",
                 .pins = "VCC GND DO AO DOUT AOUT",
                 .terminals = {{"analog", "AO"}, {"digital", "DO"}},
                 .attributes = {{"ppm", "ppm"}, {"threshold", "threshold"}},
                 .role = ContactRole::divider,
                 .fit = fit_gas_sensor}},
      .make = make_a<GasSensor>,
  };
}

}  // namespace avrhil
