#include "simulator/parts/oscillator/oscillator.hpp"
#include "simulator/parts/part_spec.hpp"
#include "simulator/parts/resistor/resistors.hpp"
#include "simulator/support/error.hpp"

namespace avrhil {
namespace {

constexpr Range frequencies{0, 32e6};

// Wokwi writes "10k" and "1.3m", as it does for a resistance.
void fit_oscillator(Fitting& fitting) {
  std::string text = lower_case(fitting.text("frequency", "10k"));
  text.resize(text.size() - (text.ends_with("hz") ? 2 : 0));
  const std::optional<double> frequency = parse_ohms(text);
  if (!frequency || !frequencies.holds(*frequency)) {
    fitting.refuse("frequency", R"(from 0 to 32m, such as "10k")");
  }
  fitting.part().settings["frequency"] = *frequency;
}

}  // namespace

PartSpec oscillator_spec() {
  const auto frequency =
      ValueSpec::number("frequency", frequencies, 0, "Hz", "At 0 the level stays as it is.");
  return {
      .name = "oscillator",
      .noun = "oscillator",
      .summary =
          "A square wave that starts low, such as a tachometer or a flow meter gives. It has at "
          "most one edge in each cycle of the chip's clock.",
      .example = R"(fan = { pin = "D2", frequency = 50 })",
      .wirings = {{{{"pin", "Its output.", PinRole::times, PinUse::alone, {"out"}}}}},
      .settings = {frequency},
      .controls = {{frequency, getter(&Oscillator::frequency), setter(&Oscillator::set_frequency),
                    10, 20e3}},
      .wokwi = {{.type = "wokwi-clock-generator",
                 .pins = "CLK GND",
                 .terminals = {{"out", "CLK"}},
                 .fit = fit_oscillator}},
      .make = make_a<Oscillator>,
  };
}

}  // namespace avrhil
