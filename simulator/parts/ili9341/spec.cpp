#include "simulator/parts/ili9341/ili9341.hpp"
#include "simulator/parts/part_spec.hpp"
#include "simulator/parts/spi_display.hpp"

namespace avrhil {
namespace {

void fit_ili9341(Fitting& fitting) {
  if (fitting.is_wired("MISO")) {
    fitting.part().nets["miso"] = fitting.net("MISO");
  }
}

void fit_with_touch(Fitting& fitting) {
  fit_ili9341(fitting);
  fitting.add("ft6206", same_names("SDA SCL"), "");
}

}  // namespace

PartSpec ili9341_spec() {
  // Wokwi has no model of the pins RST and LED.
  const std::string pins = "VCC GND CS RST D/C MOSI SCK LED MISO";
  const PinNames terminals{{"cs", "CS"}, {"dc", "D/C"}, {"mosi", "MOSI"}, {"sck", "SCK"}};
  return {
      .name = "ili9341",
      .noun = "ILI9341",
      .summary =
          "A colour LCD of 240 by 320 pixels, with an ILI9341 on SPI. It is dark until the "
          "firmware wakes it and turns it on. A command within 5 ms of a software reset or of "
          "waking gives a warning.",
      .example = R"(main = { dc = "D9", cs = "D10" })",
      .wirings = {spi_display_wiring({{.key = "miso",
                                       .help = "Its answers, for firmware that reads from it.",
                                       .use = PinUse::bus,
                                       .least = 0}})},
      .settings = {ValueSpec::whole("rotation", {0, 3}, {},
                                    "How the module is held, as `setRotation` counts. Without it, "
                                    "the picture turns whenever the firmware turns its drawing."),
                   ValueSpec::flag("flip_x", false, "The panel's columns are wired in reverse."),
                   ValueSpec::flag("flip_y", false, "The panel's rows are wired in reverse."),
                   ValueSpec::flag("swap_xy", false, "The panel's two axes are swapped.")},
      .wokwi = {{.type = "wokwi-ili9341",
                 .pins = pins,
                 .terminals = terminals,
                 .attributes = {{"flip_x", "flipHorizontal"},
                                {"flip_y", "flipVertical"},
                                {"swap_xy", "swapXY"}},
                 .fit = fit_ili9341},
                {.type = "board-ili9341-cap-touch",
                 .pins = pins + " SCL SDA",
                 .terminals = terminals,
                 .fit = fit_with_touch,
                 .note = "with an `ft6206` of the same name"}},
      .make = make_a<Ili9341>,
  };
}

}  // namespace avrhil
