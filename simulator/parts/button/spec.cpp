#include <fmt/core.h>

#include "simulator/parts/button/button.hpp"
#include "simulator/parts/part_spec.hpp"
#include "simulator/parts/settings.hpp"
#include "simulator/support/error.hpp"

namespace avrhil {
namespace {

PartDescription pull_of(const PartDescription& button, const std::string& rail) {
  return {"resistor",
          button.name + " pull",
          {{"a", button.nets.at("a")}, {"b", rail}},
          {},
          button.origin};
}

void arrange_button(PartDescription& button, std::vector<PartDescription>& others) {
  const bool is_active_high = setting<std::string>(button, "active") == "high";
  const auto pull = setting<std::string>(button, "pull");
  if (!button.settings.contains("volts") && pull == (is_active_high ? "up" : "down")) {
    throw InputError(
        fmt::format(R"(with pull = "{}" a press would change nothing; it needs active = "{}")",
                    pull, is_active_high ? "low" : "high"));
  }
  button.nets["b"] = is_active_high ? "VCC" : "GND";
  if (pull != "none") {
    others.push_back(pull_of(button, pull == "up" ? "VCC" : "GND"));
  }
}

// A ladder has one resistor that sets where it rests, whichever of its buttons names it.
void rest_ladders(std::vector<PartDescription>& parts, const PartSpec::Labeller& label) {
  std::map<std::string, std::string> rails;
  for (const PartDescription& part : parts) {
    if (part.type != "resistor" || !part.name.ends_with(" pull")) {
      continue;
    }
    const std::string& pin = part.nets.at("a");
    if (rails.emplace(pin, part.nets.at("b")).first->second != part.nets.at("b")) {
      throw InputError(part.origin, label(pin) + " is pulled both up and down");
    }
  }
  std::vector<PartDescription> resistors;
  for (const PartDescription& part : parts) {
    if (part.type != "button" || !part.settings.contains("volts")) {
      continue;
    }
    const std::string rail = part.nets.at("b") == "VCC" ? "GND" : "VCC";
    if (rails.emplace(part.nets.at("a"), rail).second) {
      resistors.push_back(pull_of(part, rail));
    }
  }
  parts.insert(parts.end(), resistors.begin(), resistors.end());
}

}  // namespace

PartSpec button_spec() {
  const auto pushbutton = [](const char* type) {
    return WokwiAlias{
        .type = type,
        .pins = "1.l 1.r 2.l 2.r",
        .terminals = {{"a", "1"}, {"b", "2"}},
        .attributes = {{"colour", "color"}, {"key", "key"}},
        .settings = {{"colour", "red"}},
        .role = ContactRole::switched,
        .fit = [](Fitting& fitting) { fitting.part().settings["bounce"] = fitting.bounce(); }};
  };
  const std::string pin_help = "The pin that a press joins to a rail.";
  return {
      .name = "button",
      .noun = "button",
      .summary =
          "A push button. With no `pull` it needs the firmware's pull-up; without either, the pin "
          "floats and reads noise, and the run warns of it. Buttons with `volts` on one pin make a "
          "resistor ladder, which rests at 5 V, or at 0 V when one of them is pulled down.",
      .example = R"(start = { pin = "D2", pull = "up" })",
      .wirings = {{{{"pin", pin_help, PinRole::reads, PinUse::contact, {"a"}}}, "a digital pin"},
                  {{{"pin", pin_help, PinRole::samples, PinUse::ladder, {"a"}}},
                   "a ladder",
                   {"volts"}}},
      .rails = {{"b", "GND"}},
      .settings = {ValueSpec::bounce(), ValueSpec::settle(),
                   ValueSpec::number("volts", {0, supply_volts}, {}, "V",
                                     "What a press puts on an analog pin."),
                   ValueSpec::colour(),
                   ValueSpec::text("key", "A key of the keyboard that works it in `play`.")},
      .wiring_keys = {ValueSpec::choice("active", {"low", "high"},
                                        "With low it closes to ground, and with high to 5 V."),
                      ValueSpec::choice("pull", {"none", "up", "down"},
                                        "A resistor outside the chip.")},
      .arrange = arrange_button,
      .arrange_board = rest_ladders,
      .controls = {{ValueSpec::push("pressed", "Whether it is held down."),
                    getter(&Button::is_pressed),
                    [](Part& button, double pressed) {
                      static_cast<Button&>(button).set_pressed(pressed != 0);
                    }}},
      .is_push_button = true,
      .wokwi = {pushbutton("wokwi-pushbutton"), pushbutton("wokwi-pushbutton-6mm")},
      .make = make_a<Button>,
  };
}

}  // namespace avrhil
