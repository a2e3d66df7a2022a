#include "simulator/parts/microphone/microphone.hpp"
#include "simulator/parts/part_spec.hpp"

namespace avrhil {

PartSpec microphone_spec() {
  const auto amplitude = ValueSpec::number("amplitude", {0, supply_volts}, 0, "V",
                                           "How far the sound moves the output each way.");
  const auto frequency = ValueSpec::number("frequency", {20, 20'000}, 440, "Hz", "Of the sound.");
  const auto sound_sensor = [](const char* type) {
    return WokwiAlias{type, "AOUT GND VCC DOUT", {{"analog", "AOUT"}, {"digital", "DOUT"}}};
  };
  return {
      .name = "microphone",
      .noun = "microphone",
      .summary =
          "A microphone module or a sound sensor, such as the KY-038. Its output rests at half the "
          "supply, and a sound is a sine wave around that, in 32 steps. A loud one is clipped.",
      .example = R"(clap = { pin = "A0", digital = "D2" })",
      .wirings = {{{{"pin", "Its analog output.", PinRole::samples, PinUse::alone, {"analog"}, 0},
                    {.key = "digital",
                     .help = "Its comparator, which is high at each peak of a loud sound.",
                     .role = PinRole::reads,
                     .least = 0}}}},
      .settings = {amplitude, frequency,
                   ValueSpec::number("threshold", {0, supply_volts / 2}, 0.5, "V",
                                     "How far above its rest the comparator switches.")},
      .controls = {{amplitude, getter(&Microphone::amplitude), setter(&Microphone::set_amplitude),
                    0.1},
                   {frequency, getter(&Microphone::frequency), setter(&Microphone::set_frequency),
                    20, 4000}},
      .wokwi = {{"wokwi-microphone", "1 2", {{"analog", "1"}}},
                sound_sensor("wokwi-small-sound-sensor"),
                sound_sensor("wokwi-big-sound-sensor")},
      .make = make_a<Microphone>,
  };
}

}  // namespace avrhil
