#include "simulator/parts/joystick/joystick.hpp"
#include "simulator/parts/part_spec.hpp"
#include "simulator/parts/resistor/resistors.hpp"

namespace avrhil {
namespace {

Joystick& stick(Part& part) {
  return static_cast<Joystick&>(part);
}

void fit_joystick(Fitting& fitting) {
  fitting.part().settings["bounce"] = fitting.bounce();
  fit_divider_ends(fitting);
}

}  // namespace

PartSpec joystick_spec() {
  const auto axis = [](const char* name) {
    return ValueSpec::number(name, {-1, 1}, 0, "",
                             "Where the stick is: -1 gives 0 V, and 1 gives 5 V.");
  };
  return {
      .name = "joystick",
      .noun = "joystick",
      .summary = "A thumb joystick with a button.",
      .example = R"(stick = { x = "A0", y = "A1", button = "D2" })",
      .wirings = {{{{"x", "The wiper that moves from left to right.", PinRole::samples},
                    {"y", "The wiper that moves up and down.", PinRole::samples},
                    {.key = "button",
                     .help = "It closes to ground.",
                     .role = PinRole::reads,
                     .use = PinUse::contact,
                     .least = 0}}}},
      .other_terminals = {"low", "high"},
      .settings = {ValueSpec::bounce(), ValueSpec::settle()},
      .controls = {{axis("x"), getter(&Joystick::x),
                    [](Part& part, double x) { stick(part).move(x, stick(part).y()); }, 0.25},
                   {axis("y"), getter(&Joystick::y),
                    [](Part& part, double y) { stick(part).move(stick(part).x(), y); }, 0.25},
                   {ValueSpec::push("pressed", "Whether its button is held down."),
                    [](const Part& part) {
                      return static_cast<const Joystick&>(part).button().is_pressed();
                    },
                    [](Part& part, double pressed) { stick(part).set_pressed(pressed != 0); }}},
      .wokwi = {{.type = "wokwi-analog-joystick",
                 .pins = "VCC VERT HORZ SEL GND",
                 .terminals = {{"x", "HORZ"}, {"y", "VERT"}, {"button", "SEL"}},
                 .role = ContactRole::divider,
                 .fit = fit_joystick}},
      .make = make_a<Joystick>,
  };
}

}  // namespace avrhil
