#include "simulator/parts/part_spec.hpp"
#include "simulator/parts/photoresistor/photoresistor.hpp"
#include "simulator/parts/resistor/resistors.hpp"

namespace avrhil {

PartSpec photoresistor_spec() {
  const auto lux = ValueSpec::number("lux", {0, 100'000}, 500, "lx", "The light that falls on it.");
  return {
      .name = "photoresistor",
      .noun = "photoresistor",
      .summary =
          "A light sensor module: a photoresistor to ground, below a resistor of 10 kΩ. The "
          "voltage falls as the light grows.",
      .example = R"(sky = { pin = "A0", digital = "D2", lux = 100 })",
      .wirings =
          {{{{"pin", "Its analog output.", PinRole::samples, PinUse::alone, {"analog"}, 0},
             {.key = "digital",
              .help = "Its comparator, which is high in the dark.",
              .role = PinRole::reads,
              .least = 0}},
            "a module",
            {"threshold"}},
           {{two_legs(
                "The ends of a bare photoresistor, which needs a resistor to make a divider.")},
            "a bare photoresistor"}},
      .other_terminals = {"low", "high"},
      .settings = {lux,
                   ValueSpec::number("threshold", {0, supply_volts}, 2.5, "V",
                                     "Where the comparator switches."),
                   ValueSpec::number("rl10", {0.1, 10'000}, 50, "kΩ", "Its resistance at 10 lx."),
                   ValueSpec::number(
                       "gamma", {0.1, 2}, 0.7, "",
                       "The resistance goes as the light to the power of minus this.")},
      .controls = {{lux, getter(&Photoresistor::lux), setter(&Photoresistor::set_lux), 25, 2000}},
      .wokwi = {{"wokwi-photoresistor-sensor",
                 "VCC GND DO AO",
                 {{"analog", "AO"}, {"digital", "DO"}},
                 {{"lux", "lux"}, {"threshold", "threshold"}, {"rl10", "rl10"}, {"gamma", "gamma"}},
                 {},
                 ContactRole::divider,
                 fit_divider_ends},
                {.type = "wokwi-flame-sensor",
                 .pins = "VCC GND DOUT AOUT",
                 .terminals = {{"analog", "AOUT"}, {"digital", "DOUT"}},
                 .settings = {{"lux", 0.0}},
                 .role = ContactRole::divider,
                 .fit = fit_divider_ends,
                 .note = "it starts in the dark, and `lux` is the light of the flame"}},
      .make = make_a<Photoresistor>,
  };
}

}  // namespace avrhil
