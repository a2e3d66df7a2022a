#include "simulator/parts/lcd/hd44780.hpp"
#include "simulator/parts/part_spec.hpp"
#include "simulator/support/error.hpp"

namespace avrhil {
namespace {

void arrange_lcd(PartDescription& lcd, std::vector<PartDescription>& /*others*/) {
  if (lcd.text("backpack") == "mcp23008") {
    lcd.settings.try_emplace("address", double{0x20});
  }
  if (!lcd.nets.contains("d0") || lcd.nets.contains("d7")) {
    return;
  }
  if (lcd.nets.contains("d4")) {
    throw InputError("data takes 4 pins (D4 to D7) or 8 (D0 to D7)");
  }
  // Four pins are the upper half of the bus.
  for (int bit = 0; bit < 4; ++bit) {
    lcd.nets["d" + std::to_string(bit + 4)] = lcd.nets.extract("d" + std::to_string(bit)).mapped();
  }
}

void fit_lcd(Fitting& fitting) {
  PartDescription& lcd = fitting.part();
  if (fitting.choice("pins", {"full", "i2c"}) == "i2c") {
    lcd.nets = {{"sda", fitting.net("SDA")}, {"scl", fitting.net("SCL")}};
    return;
  }
  if (fitting.is_wired("SDA")) {
    fitting.refuse("pins", R"("i2c" for its SDA pin to exist)");
  }
  for (const auto& [terminal, pin] : PinNames{{"rw", "RW"}, {"backlight", "A"}}) {
    if (fitting.is_wired(pin)) {
      lcd.nets[terminal] = fitting.net(pin);
    }
  }
}

}  // namespace

PartSpec lcd_spec() {
  const Wiring parallel{
      {{.key = "rs", .help = "Register select.", .use = PinUse::bus},
       {"e", "Enable."},
       {"data", "D4 to D7, or D0 to D7.", PinRole::drives, PinUse::bus, numbered("d", 0, 7), 4},
       {.key = "rw", .help = "Without it, RW is grounded.", .use = PinUse::bus, .least = 0},
       {.key = "backlight",
        .help = "Its anode. Without it, the backlight is on.",
        .use = PinUse::bus,
        .least = 0}},
      "rs, e and data"};
  Wiring backpack = Wiring::i2c();
  backpack.settings.emplace_back("backpack");
  // Wokwi's LCD is never busy, and its projects may lean on that.
  const auto alias = [](const char* type, double columns, double rows) {
    return WokwiAlias{
        .type = type,
        .pins = "VSS VDD V0 RS RW E D0 D1 D2 D3 D4 D5 D6 D7 A K GND VCC SDA SCL",
        .terminals = same_names("RS E D0 D1 D2 D3 D4 D5 D6 D7"),
        .attributes = {{"rom", "variant"}, {"address", "i2c-address"}, {"address", "i2cAddress"}},
        .settings = {{"columns", columns}, {"rows", rows}, {"timing", false}},
        .fit = fit_lcd};
  };
  return {
      .name = "lcd",
      .noun = "LCD",
      .summary = "A character LCD with an HD44780, on its parallel bus or behind an I2C backpack.",
      .example = "main = { rs = 12, e = 11, data = [5, 4, 3, 2] }",
      .wirings = {backpack, parallel},
      .settings = {ValueSpec::i2c_address(0x27),
                   ValueSpec::choice("backpack", {"pcf8574", "mcp23008"},
                                     "The ports of a PCF8574 are RS, RW, E, the backlight, and D4 "
                                     "to D7. Adafruit's MCP23008 is at 0x20 by default, and from "
                                     "GP1 on has RS, E, D4 to D7 and the backlight."),
                   ValueSpec::whole("columns", {1, 40}, 16, "Characters in a row."),
                   ValueSpec::whole("rows", {1, 4}, 2, "At most 2 with over 20 columns."),
                   ValueSpec::choice("rom", {"a00", "a02"},
                                     "Its characters: Japanese or European."),
                   ValueSpec::flag(
                       "timing", true,
                       "A byte that is sent while the chip is busy (37 µs, or 1.52 ms after clear "
                       "and home) is lost, with a warning. With false it is accepted.")},
      .arrange = arrange_lcd,
      .readings = {{.value =
                        ValueSpec::text("text", "All that it shows, exactly as `text()` gives it."),
                    .in_frame = [](const Frame& frame) { return frame.as<LcdFrame>().text(); }}},
      .wokwi = {alias("wokwi-lcd1602", 16, 2), alias("wokwi-lcd2004", 20, 4)},
      .make = make_a<Hd44780>,
  };
}

}  // namespace avrhil
