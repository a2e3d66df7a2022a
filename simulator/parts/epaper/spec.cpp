#include "simulator/parts/epaper/ssd1680.hpp"
#include "simulator/parts/spi_display.hpp"

namespace avrhil {

PartSpec epaper_spec() {
  return {
      .name = "epaper",
      .noun = "e-paper display",
      .summary =
          "A 2.9 inch e-paper module of 128 by 296 pixels, with an SSD1680 on SPI. It has the "
          "checks of an `oled`, and ink counts as lit. The picture changes when a refresh ends, "
          "and outlasts the power. What is sent while it is busy is ignored, with a warning.",
      .example = R"(sign = { dc = "D9", cs = "D10", reset = "D8", busy = "D7", rotation = 1 })",
      .wirings = {spi_display_wiring({{.key = "busy",
                                       .help = "It is high during a refresh, and in deep sleep.",
                                       .role = PinRole::reads,
                                       .least = 0}})},
      .settings = {ValueSpec::whole("rotation", {0, 3}, 0,
                                    "How the module is held, as `setRotation` counts."),
                   ValueSpec::choice("second_ink", {"none", "red", "yellow"},
                                     "The ink that it has besides black."),
                   ValueSpec::duration("refresh", 4000, "How long a full refresh takes."),
                   ValueSpec::duration("partial_refresh", 740,
                                       "How long a partial one takes. A panel with a second ink "
                                       "has only full ones.")},
      .wokwi = {{.type = "board-epaper-2in9",
                 .pins = "BUSY RST DC CS CLK DIN VCC GND",
                 .terminals = {{"busy", "BUSY"},
                               {"reset", "RST"},
                               {"dc", "DC"},
                               {"cs", "CS"},
                               {"sck", "CLK"},
                               {"mosi", "DIN"}},
                 .attributes = {{"second_ink", "color"}},
                 .note = "it has a second ink only if `color` is given"}},
      .make = make_a<Ssd1680>,
  };
}

}  // namespace avrhil
