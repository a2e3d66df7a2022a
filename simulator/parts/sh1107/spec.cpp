#include "simulator/parts/part_spec.hpp"
#include "simulator/parts/sh1107/sh1107.hpp"

namespace avrhil {

PartSpec sh1107_spec() {
  return {
      .name = "sh1107",
      .noun = "SH1107",
      .summary =
          "An OLED module of 128 by 128 pixels, with an SH1107 on I2C. It has the checks of an "
          "`oled`.",
      .example = "main = 0x3c",
      .wirings = {Wiring::i2c()},
      .settings = {ValueSpec::i2c_address(0x3c, {0x3c, 0x3d}),
                   ValueSpec::whole("first_column", {0, 127}, 0,
                                    "The column of the memory that is at the left edge. U8g2's "
                                    "`SH1107_128X128` is written for 96.")},
      .wokwi = {{.type = "board-grove-oled-sh1107",
                 .pins = "GND GND.1 VCC SDA SCL SCL.1",
                 .terminals = same_names("SDA SCL"),
                 .settings = {{"first_column", 96.0}},
                 .note = "its `first_column` is 96, as in Wokwi"}},
      .make = make_a<Sh1107>,
  };
}

}  // namespace avrhil
