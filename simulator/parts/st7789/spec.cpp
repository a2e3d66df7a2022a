#include "simulator/parts/ili9341/ili9341.hpp"
#include "simulator/parts/part_spec.hpp"
#include "simulator/parts/settings.hpp"
#include "simulator/parts/spi_display.hpp"
#include "simulator/support/error.hpp"

namespace avrhil {
namespace {

std::unique_ptr<Part> make(const PartDescription& description, Surroundings& surroundings) {
  const int rows = setting<int>(description, "height");
  if (rows != 240 && rows != 320) {
    throw InputError(description.origin,
                     R"("height" of st7789 ")" + description.name + "\" must be 240 or 320");
  }
  return std::make_unique<Ili9341>(description, surroundings,
                                   ColourPanel{.is_st7789 = true, .rows = rows});
}

}  // namespace

PartSpec st7789_spec() {
  return {
      .name = "st7789",
      .noun = "ST7789",
      .summary =
          "A colour LCD, 240 pixels wide, with an ST7789 on SPI. It has the checks of an "
          "`ili9341`. As on the usual modules, the colours are right only while the firmware has "
          "turned inversion on, and nothing can be read from it.",
      .example = R"(main = { dc = "D9", cs = "D10" })",
      .wirings = {spi_display_wiring()},
      .settings = {ValueSpec::whole("height", {240, 320}, 240, "In pixels: 240 or 320."),
                   ValueSpec::whole("rotation", {0, 3}, {}, "As on an `ili9341`.")},
      .wokwi = {{"board-st7789",
                 "GND VCC SCL SDA RST DC CS BL",
                 {{"sck", "SCL"}, {"mosi", "SDA"}, {"reset", "RST"}, {"dc", "DC"}, {"cs", "CS"}}}},
      .make = make,
  };
}

}  // namespace avrhil
