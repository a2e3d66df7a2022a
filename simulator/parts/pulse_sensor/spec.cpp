#include "simulator/parts/part_spec.hpp"
#include "simulator/parts/pulse_sensor/pulse_sensor.hpp"

namespace avrhil {

PartSpec pulse_sensor_spec() {
  const auto bpm = ValueSpec::number("bpm", {0, 300}, 0, "",
                                     "Heartbeats in a minute. At 0, no finger is on it.");
  return {
      .name = "pulse_sensor",
      .noun = "pulse sensor",
      .summary =
          "An optical heartbeat sensor with an amplifier. Its output rests at half the supply, and "
          "has one peak for each beat. The wave is clean, where a real one drifts and has noise.",
      .example = R"(finger = { pin = "A0", bpm = 72 })",
      .wirings = {{{{"pin", "Its output.", PinRole::samples, PinUse::alone, {"out"}}}}},
      .settings = {bpm, ValueSpec::number("amplitude", {0, supply_volts / 2}, 1, "V",
                                          "How far a peak rises above the rest.")},
      .controls = {{bpm, getter(&PulseSensor::bpm), setter(&PulseSensor::set_bpm), 5}},
      .wokwi = {{"wokwi-heart-beat-sensor", "GND VCC OUT", {{"out", "OUT"}}}},
      .make = make_a<PulseSensor>,
  };
}

}  // namespace avrhil
