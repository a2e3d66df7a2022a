#include "simulator/parts/part_spec.hpp"
#include "simulator/parts/settings.hpp"
#include "simulator/parts/seven_segment/seven_segment.hpp"

namespace avrhil {
namespace {

void arrange_seven_segment(PartDescription& display, std::vector<PartDescription>& /*others*/) {
  display.nets.try_emplace("digit1",
                           setting<std::string>(display, "common") == "anode" ? "VCC" : "GND");
}

void fit_seven_segment(Fitting& fitting) {
  PartDescription& display = fitting.part();
  const int digits = fitting.whole("digits", 1, {1, 4});
  display.settings["digits"] = static_cast<double>(digits);
  display.nets["colon"] = fitting.net("CLN");
  for (const std::string& digit : numbered("", 1, digits)) {
    display.nets["digit" + digit] =
        fitting.net(digits == 1 && !fitting.is_wired("DIG1") ? "COM" : "DIG" + digit);
  }
}

}  // namespace

PartSpec seven_segment_spec() {
  const PinSpec segments{"segments",
                         "The segments a to g, and optionally the point.",
                         PinRole::drives,
                         PinUse::bus,
                         words("a b c d e f g dp"),
                         7};
  const PinSpec colon{.key = "colon",
                      .help = "The colon, which stands in the middle.",
                      .use = PinUse::bus,
                      .least = 0};
  const PinSpec digits{
      "digits",
      "The commons, from the left. Without them it is one digit, with its common on a rail.",
      PinRole::drives,
      PinUse::bus,
      numbered("digit", 1, SevenSegment::most_digits),
      1};
  auto digit_active =
      ValueSpec::choice("digit_active", {"low", "high"},
                        "The level that lights a digit, where transistors invert the commons.");
  digit_active.usual.reset();
  return {
      .name = "seven_segment",
      .noun = "7-segment display",
      .summary = "A 7-segment display of one to eight digits.",
      .example =
          R"(score = { segments = [2, 3, 4, 5, 6, 7, 8, 9], digits = [10, 11], common = "anode" })",
      .wirings = {{{segments, colon}, "one digit"},
                  {{segments, digits, colon}, "digits", {"digit_active"}}},
      .settings = {ValueSpec::whole("digits", {1, SevenSegment::most_digits}, 1, ""),
                   ValueSpec::choice("common", {"cathode", "anode"},
                                     "The end that a digit's segments share."),
                   digit_active},
      .arrange = arrange_seven_segment,
      .readings = {SegmentDisplay::text_reading()},
      .wokwi = {{.type = "wokwi-7segment",
                 .pins = "A B C D E F G DP CLN COM COM.1 COM.2 DIG1 DIG2 DIG3 DIG4",
                 .terminals = same_names("A B C D E F G DP"),
                 .attributes = {{"common", "common"}},
                 .settings = {{"common", "anode"}},
                 .role = ContactRole::load,
                 .fit = fit_seven_segment}},
      .make = make_a<SevenSegment>,
  };
}

}  // namespace avrhil
