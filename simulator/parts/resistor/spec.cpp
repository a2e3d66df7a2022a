#include <fmt/core.h>

#include "simulator/parts/part_spec.hpp"
#include "simulator/parts/resistor/resistors.hpp"
#include "simulator/parts/resistor/watched_resistor.hpp"
#include "simulator/support/error.hpp"

namespace avrhil {
namespace {

void arrange_resistor(PartDescription& resistor, std::vector<PartDescription>& /*others*/) {
  if (!resistor.settings.contains("ohms")) {
    throw InputError(R"(the key "ohms" is missing)");
  }
}

void fit_resistor(Fitting& fitting) {
  if (fitting.net("1") == fitting.net("2")) {
    return;
  }
  const std::string written = fitting.text("value", "");
  const std::optional<double> ohms = parse_ohms(written);
  PartDescription& resistor = fitting.add("resistor", {{"a", "1"}, {"b", "2"}}, "");
  resistor.settings["ohms"] = ohms.value_or(wokwi_ohms);
  if (!ohms && !written.empty()) {
    fitting.warn(fmt::format(
        R"(the value "{}" of resistor "{}" is no resistance such as 220 or 4.7k, so it has {} Ω)",
        written, resistor.name, wokwi_ohms));
  }
}

}  // namespace

PartSpec resistor_spec() {
  return {
      .name = "resistor",
      .summary =
          "A resistor. Resistors make dividers and ladders, and pull against each other and "
          "against the chip's pull-ups, by Ohm's law.",
      .example = R"(top = { pins = ["5V", "A0"], ohms = "10k" })",
      .wirings = {{{two_legs("Its two ends, which it may share with any other part.")}}},
      .settings = {ohms_setting({}, R"(Its value, such as `4700`, `"4.7k"` or `"4k7"`.)")},
      .arrange = arrange_resistor,
      .arrange_board = [](std::vector<PartDescription>& parts,
                          const PartSpec::Labeller& /*label*/) { check_resistor_count(parts); },
      .wokwi = {{.type = "wokwi-resistor",
                 .pins = "1 2",
                 .role = ContactRole::resistor,
                 .fit = fit_resistor}},
      .make = make_a<WatchedResistor>,
  };
}

}  // namespace avrhil
