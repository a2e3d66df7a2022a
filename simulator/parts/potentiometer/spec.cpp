#include "simulator/parts/part_spec.hpp"
#include "simulator/parts/potentiometer/potentiometer.hpp"
#include "simulator/parts/resistor/resistors.hpp"

namespace avrhil {
namespace {

void fit_potentiometer(Fitting& fitting) {
  constexpr double full_scale = 1023;
  fitting.part().settings["position"] = fitting.number("value", 0, {0, full_scale}) / full_scale;
  fit_divider_ends(fitting);
  // With one end open and a resistor on its wiper, it is half of a divider.
  if (fitting.is_wired_to("SIG", ContactRole::resistor) &&
      is_fed(fitting, "GND") != is_fed(fitting, "VCC")) {
    fitting.part().nets.insert({{"low", fitting.net("GND")}, {"high", fitting.net("VCC")}});
  }
}

PinSpec end_of_track(const char* key, const char* help) {
  return {.key = key, .help = help, .role = PinRole::samples, .use = PinUse::leg, .least = 0};
}

}  // namespace

PartSpec potentiometer_spec() {
  const auto position = ValueSpec::number(
      "position", {0, 1}, 0, "", "Where the wiper is: 0 is the low end, and 1 is the high end.");
  const auto alias = [](const char* type) {
    return WokwiAlias{.type = type,
                      .pins = "GND SIG VCC",
                      .terminals = {{"wiper", "SIG"}},
                      .role = ContactRole::divider,
                      .fit = fit_potentiometer};
  };
  return {
      .name = "potentiometer",
      .noun = "potentiometer",
      .summary =
          "A potentiometer. Its ends are on ground and on the supply, unless keys move them.",
      .example = R"(volume = { pin = "A0", position = 0.5 })",
      .wirings = {{{{"pin", "Its wiper.", PinRole::samples, PinUse::alone, {"wiper"}},
                    end_of_track("low", "The end of its track at position 0."),
                    end_of_track("high", "The end of its track at position 1.")}}},
      .settings = {position, ohms_setting(10e3, "Of its whole track.")},
      .controls = {{position, getter(&Potentiometer::position),
                    setter(&Potentiometer::set_position), 0.05}},
      .wokwi = {alias("wokwi-potentiometer"), alias("wokwi-slide-potentiometer")},
      .make = make_a<Potentiometer>,
  };
}

}  // namespace avrhil
