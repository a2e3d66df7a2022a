#include "simulator/parts/part_spec.hpp"
#include "simulator/parts/rotary_dial/rotary_dial.hpp"

namespace avrhil {

PartSpec rotary_dial_spec() {
  return {
      .name = "rotary_dial",
      .noun = "rotary dial",
      .summary =
          "The dial of an old telephone, with two contacts to ground that need pull-ups. It gives "
          "ten pulses a second, and ten pulses for a 0. A digit takes 0.6 s besides its pulses.",
      .example = R"(phone = { pulse = "D2", dial = "D3" })",
      .wirings = {{{{.key = "pulse",
                     .help = "It is closed at rest, and opens for 60 ms at each pulse.",
                     .role = PinRole::reads},
                    {.key = "dial",
                     .help = "It is closed while the dial is away from its rest.",
                     .role = PinRole::reads,
                     .least = 0}}}},
      .rails = {{"common", "GND"}},
      .other_terminals = {"common"},
      .settings = {ValueSpec::bounce()},
      .controls = {{ValueSpec::whole("digit", {0, 9}, 0,
                                     "Setting it dials that digit, after any that came before."),
                    getter(&RotaryDial::digit), setter(&RotaryDial::dial)}},
      .readings = {{ValueSpec::flag("dialling", false, "Whether a digit is still on its way."),
                    getter(&RotaryDial::is_dialling)}},
      .wokwi =
          {{.type = "wokwi-rotary-dialer",
            .pins = "GND DIAL PULSE",
            .terminals = {{"common", "GND"}, {"dial", "DIAL"}, {"pulse", "PULSE"}},
            .role = ContactRole::switched,
            .fit = [](Fitting& fitting) { fitting.part().settings["bounce"] = fitting.bounce(); }}},
      .make = make_a<RotaryDial>,
  };
}

}  // namespace avrhil
