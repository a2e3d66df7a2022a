#include "simulator/parts/nokia5110/pcd8544.hpp"
#include "simulator/parts/part_spec.hpp"
#include "simulator/parts/spi_display.hpp"

namespace avrhil {

PartSpec nokia5110_spec() {
  const std::string pins = "RST CE DC DIN CLK BL VCC GND";
  const PinNames terminals{
      {"reset", "RST"}, {"cs", "CE"}, {"dc", "DC"}, {"mosi", "DIN"}, {"sck", "CLK"}};
  return {
      .name = "nokia5110",
      .noun = "Nokia 5110",
      .summary =
          "An LCD of 84 by 48 pixels, with a PCD8544 on SPI. It has the checks of an `oled`, and a "
          "pixel that is on counts as lit.",
      .example = R"(main = { dc = "D9", cs = "D10", reset = "D8" })",
      .wirings = {spi_display_wiring()},
      .wokwi = {{"wokwi-nokia-5110-screen", pins, terminals},
                {"board-nokia-5110", pins + " RST.2 CE.2 DC.2 DIN.2 CLK.2 BL.2 VCC.2 GND.2",
                 terminals}},
      .make = make_a<Pcd8544>,
  };
}

}  // namespace avrhil
