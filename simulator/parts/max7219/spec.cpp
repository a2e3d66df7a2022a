#include "simulator/parts/max7219/max7219.hpp"
#include "simulator/parts/part_spec.hpp"

namespace avrhil {
namespace {

Wiring wiring() {
  return {{{.key = "cs", .help = "CS, or LOAD. The chips obey as it rises.", .use = PinUse::bus},
           {.key = "din", .help = "The data.", .use = PinUse::bus, .bus_line = "mosi"},
           {.key = "clk", .help = "The clock.", .use = PinUse::bus, .bus_line = "sck"}}};
}

ValueSpec chain() {
  return ValueSpec::whole("chain", {1, 64}, 1,
                          "How many modules are in a row. The data enters on the right.");
}

void fit_max7219(Fitting& fitting) {
  if (fitting.is_wired("DOUT")) {
    fitting.part().nets["dout"] = fitting.net("DOUT");
  }
}

}  // namespace

PartSpec max7219_spec() {
  return {
      .name = "max7219",
      .noun = "MAX7219 matrix",
      .summary =
          "A row of 8 by 8 LED matrices, each with a MAX7219. A chip starts shut down, and scans "
          "only one row until the firmware sets its scan limit.",
      .example = R"(sign = { cs = "D10", chain = 4 })",
      .wirings = {wiring()},
      .outputs = {"dout"},
      .settings = {chain(),
                   ValueSpec::choice("layout", {"fc16", "parola", "generic", "icstation"},
                                     "How a matrix is soldered to its chip, by the names of the "
                                     "MD_MAX72XX library.")},
      .wokwi = {{.type = "wokwi-max7219-matrix",
                 .pins = "V+ VCC GND DIN CS CLK V+.2 GND.2 DOUT CS.2 CLK.2",
                 .terminals = same_names("DIN CS CLK"),
                 .attributes = {{"chain", "chain"}, {"layout", "layout"}},
                 .settings = {{"layout", "parola"}},
                 .fit = fit_max7219}},
      .make = make_a<Max7219Matrix>,
  };
}

PartSpec max7219_digits_spec() {
  return {
      .name = "max7219_digits",
      .noun = "MAX7219 display",
      .summary =
          "A row of modules of 7-segment digits, each with a MAX7219, whose digit 0 is on the "
          "right. A chip starts shut down, and scans only one digit until the firmware sets its "
          "scan limit.",
      .example = R"(counter = { cs = "D10", din = "D12", clk = "D11" })",
      .wirings = {wiring()},
      .outputs = {"dout"},
      .settings = {chain(), ValueSpec::whole("digits", {1, 8}, 8, "How many each module has.")},
      .readings = {SegmentDisplay::text_reading()},
      .make = make_a<Max7219Digits>,
  };
}

}  // namespace avrhil
