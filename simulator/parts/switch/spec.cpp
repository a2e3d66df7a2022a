#include "simulator/parts/part_spec.hpp"
#include "simulator/parts/settings.hpp"
#include "simulator/parts/switch/slide_switch.hpp"

namespace avrhil {
namespace {

void arrange_switch(PartDescription& part, std::vector<PartDescription>& /*others*/) {
  const bool is_active_low = setting<std::string>(part, "active") == "low";
  part.nets["on"] = is_active_low ? "GND" : "VCC";
  if (setting<int>(part, "throws") == 2) {
    part.nets["off"] = is_active_low ? "VCC" : "GND";
  }
}

void fit_dip_switch(Fitting& fitting) {
  for (const std::string& lever : numbered("", 1, 8)) {
    fitting.add("switch", {{"common", lever + "a"}, {"on", lever + "b"}}, lever);
  }
}

// A ball that closes a contact to ground, below the module's pull-up.
void fit_tilt_switch(Fitting& fitting) {
  fitting.part().nets["on"] = "GND";
  fitting.part().settings["bounce"] = fitting.bounce();
  fitting.add("resistor", {{"a", "OUT"}}, "pull_up").nets["b"] = "VCC";
}

}  // namespace

PartSpec switch_spec() {
  const auto on = ValueSpec::flag("on", false, "Whether it is switched on.");
  return {
      .name = "switch",
      .noun = "switch",
      .summary = "A slide switch between the two rails.",
      .example = R"(mode = { pin = "D4", on = true })",
      .wirings = {{{{"pin", "Its middle contact.", PinRole::reads, PinUse::alone, {"common"}}}}},
      .other_terminals = {"off", "on"},
      .settings = {on, ValueSpec::bounce()},
      .wiring_keys = {ValueSpec::choice("active", {"high", "low"},
                                        "The level of the pin while it is on."),
                      ValueSpec::whole("throws", {1, 2}, 2,
                                       "With 1, the pin is open while it is off.")},
      .arrange = arrange_switch,
      .controls = {{on, getter(&SlideSwitch::is_on), setter(&SlideSwitch::set)}},
      .wokwi =
          {{.type = "wokwi-slide-switch",
            .pins = "1 2 3",
            .terminals = {{"off", "1"}, {"common", "2"}, {"on", "3"}},
            .attributes = {{"on", "value"}},
            .role = ContactRole::switched,
            .fit = [](Fitting& fitting) { fitting.part().settings["bounce"] = fitting.bounce(); }},
           {.type = "wokwi-dip-switch-8",
            .pins = "1a 1b 2a 2b 3a 3b 4a 4b 5a 5b 6a 6b 7a 7b 8a 8b",
            .role = ContactRole::switched,
            .fit = fit_dip_switch,
            .note = R"(its levers are `switch["ID.1"]` to `switch["ID.8"]`)"},
           {.type = "wokwi-tilt-switch",
            .pins = "GND VCC OUT",
            .terminals = {{"common", "OUT"}},
            .fit = fit_tilt_switch,
            .note = "its output is low while it is on"}},
      .make = make_a<SlideSwitch>,
  };
}

}  // namespace avrhil
