#include "simulator/parts/part_spec.hpp"
#include "simulator/parts/rotary_encoder/rotary_encoder.hpp"

namespace avrhil {
namespace {

void arrange_rotary_encoder(PartDescription& knob, std::vector<PartDescription>& others) {
  if (const auto pin = knob.nets.extract("sw")) {
    others.push_back({"button", knob.name, {{"a", pin.mapped()}, {"b", "GND"}}, {}, knob.origin});
    if (knob.settings.contains("bounce")) {
      others.back().settings["bounce"] = knob.settings.at("bounce");
    }
  }
}

// Scenarios may also work each of its three contacts as a button.
void fit_rotary_encoder(Fitting& fitting) {
  fitting.add("button", {{"a", "SW"}}, "").nets["b"] = "GND";
  for (const std::string pin : {"CLK", "DT"}) {
    fitting.add("button", {{"a", pin}}, pin).nets["b"] = "GND";
  }
}

}  // namespace

PartSpec rotary_encoder_spec() {
  return {
      .name = "rotary_encoder",
      .noun = "rotary encoder",
      .summary =
          "A KY-040 rotary encoder, with pull-ups on `clk` and `dt`. Both are high at a detent, "
          "and each makes one low pulse on the way to the next.",
      .example = R"(knob = { clk = "D2", dt = "D3", sw = "D4" })",
      .wirings = {{{{"clk", "It falls first when the knob turns clockwise.", PinRole::reads},
                    {"dt", "It falls first when the knob turns the other way.", PinRole::reads},
                    {.key = "sw",
                     .help = "The push switch. It is a `button` of the same name, with no pull-up.",
                     .role = PinRole::reads,
                     .use = PinUse::contact,
                     .least = 0}}}},
      .settings = {ValueSpec::duration("detent", 40, "How long it takes to turn by one detent."),
                   ValueSpec::bounce()},
      .arrange = arrange_rotary_encoder,
      .controls = {{ValueSpec::whole("position", {-10'000, 10'000}, 0,
                                     "The detent to turn to, clockwise from the start. The knob "
                                     "gets there while the scenario goes on."),
                    getter(&RotaryEncoder::position), setter(&RotaryEncoder::turn_to)}},
      .wokwi =
          {{.type = "wokwi-ky-040",
            .pins = "CLK DT SW VCC GND",
            .terminals = same_names("CLK DT"),
            .fit = fit_rotary_encoder,
            .note =
                R"(its three contacts are also `button.ID`, `button["ID.CLK"]` and `button["ID.DT"]`)"}},
      .make = make_a<RotaryEncoder>,
  };
}

}  // namespace avrhil
