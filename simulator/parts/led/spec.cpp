#include "simulator/parts/led/led.hpp"
#include "simulator/parts/part_spec.hpp"
#include "simulator/parts/settings.hpp"

namespace avrhil {
namespace {

void arrange_led(PartDescription& led, std::vector<PartDescription>& /*others*/) {
  if (setting<std::string>(led, "active") == "low") {
    led.nets = {{"anode", "VCC"}, {"cathode", led.nets.at("anode")}};
  }
}

void fit_bar_graph(Fitting& fitting) {
  for (const std::string& bar : numbered("", 1, 10)) {
    fitting.add("led", {{"anode", "A" + bar}, {"cathode", "C" + bar}}, bar);
  }
}

}  // namespace

PartSpec led_spec() {
  return {
      .name = "led",
      .noun = "LED",
      .summary = "A light-emitting diode with its resistor.",
      .example = R"(green = "D10")",
      .wirings =
          {{{{"pin", "The pin that lights it.", PinRole::drives, PinUse::light, {"anode"}}}}},
      .rails = {{"cathode", "GND"}},
      .settings = {ValueSpec::colour()},
      .wiring_keys = {ValueSpec::choice(
          "active", {"high", "low"},
          "With high it goes from the pin to ground, and with low from 5 V to the pin.")},
      .arrange = arrange_led,
      .readings = {{ValueSpec::flag("on", false, "Whether an eye sees it lit.")}},
      .wokwi = {{.type = "wokwi-led",
                 .pins = "A C",
                 .terminals = {{"anode", "A"}, {"cathode", "C"}},
                 .attributes = {{"colour", "color"}},
                 .settings = {{"colour", "red"}},
                 .role = ContactRole::load},
                {.type = "wokwi-led-bar-graph",
                 .pins = "A1 A2 A3 A4 A5 A6 A7 A8 A9 A10 C1 C2 C3 C4 C5 C6 C7 C8 C9 C10",
                 .role = ContactRole::load,
                 .fit = fit_bar_graph,
                 .note = R"(its bars are `led["ID.1"]` to `led["ID.10"]`)"}},
      .make = make_a<Led>,
  };
}

}  // namespace avrhil
