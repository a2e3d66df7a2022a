#include "simulator/parts/part_spec.hpp"
#include "simulator/parts/resistor/resistors.hpp"
#include "simulator/parts/thermistor/thermistor.hpp"

namespace avrhil {

PartSpec thermistor_spec() {
  const auto temperature =
      ValueSpec::number("temperature", {-55, 125}, 24, "°C", "Of the thermistor.");
  return {
      .name = "thermistor",
      .noun = "thermistor",
      .summary =
          "A temperature sensor module: an NTC thermistor to ground, of 10 kΩ at 25 °C, below a "
          "resistor of 10 kΩ. The voltage falls as it gets warmer.",
      .example = R"(oven = { pin = "A0", temperature = 60 })",
      .wirings = {{{{"pin", "Its output.", PinRole::samples, PinUse::alone, {"out"}}}, "a module"},
                  {{two_legs(
                       "The ends of a bare thermistor, which needs a resistor to make a divider.")},
                   "a bare thermistor"}},
      .other_terminals = {"low", "high"},
      .settings = {temperature,
                   ValueSpec::number("beta", {500, 10'000}, 3950, "K",
                                     "The B value of its datasheet."),
                   ohms_setting(10e3, "Its resistance at 25 °C.")},
      .controls = {{temperature, getter(&Thermistor::temperature),
                    setter(&Thermistor::set_temperature)}},
      .wokwi = {{"wokwi-ntc-temperature-sensor",
                 "VCC OUT GND",
                 {{"out", "OUT"}},
                 {{"temperature", "temperature"}, {"beta", "beta"}},
                 {},
                 ContactRole::divider,
                 fit_divider_ends},
                {.type = "wokwi-thermistor",
                 .pins = "1 2",
                 .terminals = {{"a", "1"}, {"b", "2"}},
                 .attributes = {{"temperature", "temperature"}, {"beta", "beta"}, {"ohms", "r"}},
                 .role = ContactRole::divider,
                 .note = "a bare thermistor"}},
      .make = make_a<Thermistor>,
  };
}

}  // namespace avrhil
