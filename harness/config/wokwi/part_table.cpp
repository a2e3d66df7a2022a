#include <fmt/core.h>

#include <sstream>

#include "harness/config/wokwi/part_kinds.hpp"
#include "simulator/support/error.hpp"

namespace avrhil::wokwi {
namespace {

constexpr int most_pixels = 4096;

std::vector<std::string> words(const std::string& text) {
  std::vector<std::string> found;
  std::istringstream stream(text);
  for (std::string word; stream >> word;) {
    found.push_back(word);
  }
  return found;
}

// Terminals named as the pins are, in lower case.
Fitting::Terminals same_names(const std::string& pins) {
  Fitting::Terminals terminals;
  for (const std::string& pin : words(pins)) {
    terminals[lower_case(pin)] = pin;
  }
  return terminals;
}

// In milliseconds. Wokwi's contacts bounce unless they are told not to.
double bounce_of(const Fitting& fitting) {
  return fitting.part().text("bounce") == "0" ? 0 : 1;
}

double address_of(const DiagramPart& part, int usual) {
  return part.whole("i2cAddress", part.whole("i2c-address", usual, 8, 119), 8, 119);
}

void led(Fitting& fitting) {
  fitting.add("led", {{"anode", "A"}, {"cathode", "C"}}).settings["colour"] =
      lower_case(fitting.part().text("color", "red"));
}

void bar_graph(Fitting& fitting) {
  for (int bar = 1; bar <= 10; ++bar) {
    const std::string number = std::to_string(bar);
    fitting.add("led", {{"anode", "A" + number}, {"cathode", "C" + number}}, number);
  }
}

void rgb_led(Fitting& fitting) {
  fitting.add("rgb_led", {{"red", "R"}, {"green", "G"}, {"blue", "B"}, {"common", "COM"}})
      .settings["common"] = fitting.part().choice("common", {"anode", "cathode"});
}

void pushbutton(Fitting& fitting) {
  PartDescription& button = fitting.add("button", {{"a", "1"}, {"b", "2"}});
  button.settings = {{"bounce", bounce_of(fitting)},
                     {"colour", lower_case(fitting.part().text("color", "red"))}};
  if (const std::string key = fitting.part().text("key"); !key.empty()) {
    button.settings["key"] = key;
  }
}

void slide_switch(Fitting& fitting) {
  fitting.add("switch", {{"off", "1"}, {"common", "2"}, {"on", "3"}}).settings = {
      {"on", fitting.part().choice("value", {"0", "1"}) == "1"}, {"bounce", bounce_of(fitting)}};
}

void dip_switch(Fitting& fitting) {
  for (int lever = 1; lever <= 8; ++lever) {
    const std::string number = std::to_string(lever);
    fitting.add("switch", {{"common", number + "a"}, {"on", number + "b"}}, number);
  }
}

// The module is three contacts to ground, and pull-ups on the two that the shaft turns.
void rotary_encoder(Fitting& fitting) {
  fitting.add("button", {{"a", "SW"}}).nets["b"] = "GND";
  for (const std::string pin : {"CLK", "DT"}) {
    fitting.add("button", {{"a", pin}}, pin).nets["b"] = "GND";
    fitting.add("resistor", {{"a", pin}}, pin).nets["b"] = "VCC";
  }
}

void buzzer(Fitting& fitting) {
  fitting.add("buzzer", {{"minus", "1"}, {"plus", "2"}});
}

void resistor(Fitting& fitting) {
  if (fitting.net("1") != fitting.net("2")) {
    fitting.add("resistor", {{"a", "1"}, {"b", "2"}});
  }
}

// As in Wokwi, the track's ends are on the rails however they are wired.
void potentiometer(Fitting& fitting) {
  constexpr double full_scale = 1023;
  fitting.add("potentiometer", {{"wiper", "SIG"}}).settings["position"] =
      fitting.part().number("value", 0, 0, full_scale) / full_scale;
}

void joystick(Fitting& fitting) {
  fitting.add("joystick", {{"x", "HORZ"}, {"y", "VERT"}, {"button", "SEL"}}).settings["bounce"] =
      bounce_of(fitting);
}

void seven_segment(Fitting& fitting) {
  const int digits = fitting.part().whole("digits", 1, 1, 4);
  Fitting::Terminals terminals = same_names("A B C D E F G DP");
  terminals["colon"] = "CLN";
  for (int digit = 1; digit <= digits; ++digit) {
    terminals[fmt::format("digit{}", digit)] =
        digits == 1 && !fitting.is_wired("DIG1") ? "COM" : fmt::format("DIG{}", digit);
  }
  fitting.add("seven_segment", terminals).settings = {
      {"digits", static_cast<double>(digits)},
      {"common", fitting.part().choice("common", {"anode", "cathode"})}};
}

void shift_register(Fitting& fitting) {
  Fitting::Terminals terminals = same_names("Q0 Q1 Q2 Q3 Q4 Q5 Q6 Q7");
  terminals.insert({{"data", "DS"},
                    {"clock", "SHCP"},
                    {"latch", "STCP"},
                    {"enable", "OE"},
                    {"clear", "MR"},
                    {"out", "Q7S"}});
  fitting.add("shift_register", terminals);
}

template <int columns, int rows>
void lcd(Fitting& fitting) {
  const DiagramPart& part = fitting.part();
  const bool has_backpack = part.choice("pins", {"full", "i2c"}) == "i2c";
  if (!has_backpack && fitting.is_wired("SDA")) {
    part.refuse("pins", "\"i2c\" for its SDA pin to exist");
  }
  Fitting::Terminals terminals =
      same_names(has_backpack ? "SDA SCL" : "RS E D0 D1 D2 D3 D4 D5 D6 D7");
  for (const auto& [terminal, pin] : Fitting::Terminals{{"rw", "RW"}, {"backlight", "A"}}) {
    if (!has_backpack && fitting.is_wired(pin)) {
      terminals[terminal] = pin;
    }
  }
  PartDescription& display = fitting.add("lcd", terminals);
  // Wokwi's LCD is never busy, and its projects may lean on that.
  display.settings = {{"columns", double{columns}},
                      {"rows", double{rows}},
                      {"rom", part.choice("variant", {"a00", "a02"})},
                      {"timing", false}};
  if (has_backpack) {
    display.settings["address"] = address_of(part, 0x27);
  }
}

void keypad(Fitting& fitting) {
  const DiagramPart& part = fitting.part();
  const int columns = part.whole("columns", 4, 3, 4);
  constexpr std::size_t rows = 4;
  std::vector<std::string> labels = words("1 2 3 A 4 5 6 B 7 8 9 C * 0 # D");
  if (const document::Value* keys = part.attributes.find("keys")) {
    if (keys->items.size() != labels.size() && keys->items.size() != rows * columns) {
      part.refuse("keys", "a list of 16 labels, row by row");
    }
    labels.clear();
    for (const document::Value& key : keys->items) {
      labels.push_back(key.text);
    }
  }
  std::string keys;
  for (std::size_t index = 0; index < labels.size(); ++index) {
    // A list of 16 keeps a place for the fourth column, even on a keypad without one.
    if (labels.size() == rows * columns || index % 4 != 3) {
      keys += labels[index] + "\n";
    }
  }
  fitting
      .add("keypad", same_names(columns == 4 ? "R1 R2 R3 R4 C1 C2 C3 C4" : "R1 R2 R3 R4 C1 C2 C3"))
      .settings = {
      {"rows", double{rows}}, {"columns", static_cast<double>(columns)}, {"keys", keys}};
}

void servo(Fitting& fitting) {
  fitting.add("servo", {{"signal", "PWM"}});
}

template <int usual_count>
void pixel_chain(Fitting& fitting) {
  fitting.add("neopixel", same_names("DIN DOUT")).settings["count"] =
      static_cast<double>(fitting.part().whole("pixels", usual_count, 1, most_pixels));
}

void pixel_matrix(Fitting& fitting) {
  const DiagramPart& part = fitting.part();
  const double columns = part.whole("cols", 8, 1, most_pixels);
  const std::string layout = part.text("layout").empty() ? "matrixLayout" : "layout";
  fitting.add("neopixel", same_names("DIN DOUT")).settings = {
      {"count", columns * part.whole("rows", 8, 1, most_pixels)},
      {"columns", columns},
      {"layout", part.choice(layout, {"progressive", "serpentine"})}};
}

void oled(Fitting& fitting) {
  const Fitting::Terminals older{{"sda", "DATA"}, {"scl", "CLK"}};
  fitting.add("oled", fitting.part().type == "wokwi-ssd1306" ? older : same_names("SDA SCL"))
      .settings["address"] = address_of(fitting.part(), 0x3c);
}

void ultrasonic(Fitting& fitting) {
  fitting.add("ultrasonic", {{"trigger", "TRIG"}, {"echo", "ECHO"}}).settings["distance"] =
      fitting.part().number("distance", 400, 0, 400);
}

void dht22(Fitting& fitting) {
  fitting.add("dht", {{"data", "SDA"}}).settings = {
      {"temperature", fitting.part().number("temperature", 24, -40, 80)},
      {"humidity", fitting.part().number("humidity", 40, 0, 100)}};
}

void logic_analyzer(Fitting& fitting) {
  for (const std::string& channel : words("D0 D1 D2 D3 D4 D5 D6 D7")) {
    if (fitting.is_wired(channel)) {
      fitting.add("pin", {{"pin", channel}}, channel);
    }
  }
}

}  // namespace

const std::vector<PartKind>& part_kinds() {
  static const auto lcd_pins =
      words("VSS VDD V0 RS RW E D0 D1 D2 D3 D4 D5 D6 D7 A K GND VCC SDA SCL");
  static const auto pixel_pins = words("DIN DOUT VDD VSS VDD.2 VSS.2 VCC GND");
  static const std::vector<PartKind> kinds{
      {"wokwi-led", words("A C"), Role::load, led},
      {"wokwi-led-bar-graph",
       words("A1 A2 A3 A4 A5 A6 A7 A8 A9 A10 C1 C2 C3 C4 C5 C6 C7 C8 C9 C10"), Role::load,
       bar_graph},
      {"wokwi-rgb-led", words("R G B COM"), Role::load, rgb_led},
      {"wokwi-7segment", words("A B C D E F G DP CLN COM COM.1 COM.2 DIG1 DIG2 DIG3 DIG4"),
       Role::load, seven_segment},
      {"wokwi-buzzer", words("1 2"), Role::load, buzzer},
      {"wokwi-pushbutton", words("1.l 1.r 2.l 2.r"), Role::switched, pushbutton},
      {"wokwi-pushbutton-6mm", words("1.l 1.r 2.l 2.r"), Role::switched, pushbutton},
      {"wokwi-slide-switch", words("1 2 3"), Role::switched, slide_switch},
      {"wokwi-dip-switch-8", words("1a 1b 2a 2b 3a 3b 4a 4b 5a 5b 6a 6b 7a 7b 8a 8b"),
       Role::switched, dip_switch},
      {"wokwi-membrane-keypad", words("R1 R2 R3 R4 C1 C2 C3 C4"), Role::signal, keypad},
      {"wokwi-ky-040", words("CLK DT SW VCC GND"), Role::signal, rotary_encoder},
      {"wokwi-potentiometer", words("GND SIG VCC"), Role::signal, potentiometer},
      {"wokwi-slide-potentiometer", words("GND SIG VCC"), Role::signal, potentiometer},
      {"wokwi-analog-joystick", words("VCC VERT HORZ SEL GND"), Role::signal, joystick},
      {"wokwi-74hc595", words("DS SHCP STCP OE MR Q0 Q1 Q2 Q3 Q4 Q5 Q6 Q7 Q7S VCC GND"),
       Role::signal, shift_register},
      {"wokwi-lcd1602", lcd_pins, Role::signal, lcd<16, 2>},
      {"wokwi-lcd2004", lcd_pins, Role::signal, lcd<20, 4>},
      {"wokwi-ssd1306", words("DATA CLK DC RST CS 3V3 GND VIN"), Role::signal, oled},
      {"board-ssd1306", words("GND VCC SCL SDA"), Role::signal, oled},
      {"wokwi-neopixel", pixel_pins, Role::signal, pixel_chain<1>},
      {"wokwi-led-ring", pixel_pins, Role::signal, pixel_chain<16>},
      {"wokwi-led-strip", pixel_pins, Role::signal, pixel_chain<8>},
      {"wokwi-led-matrix", pixel_pins, Role::signal, pixel_matrix},
      {"wokwi-neopixel-matrix", pixel_pins, Role::signal, pixel_matrix},
      {"wokwi-neopixel-canvas", pixel_pins, Role::signal, pixel_matrix},
      {"wokwi-servo", words("PWM V+ GND"), Role::signal, servo},
      {"wokwi-hc-sr04", words("VCC TRIG ECHO GND"), Role::signal, ultrasonic},
      {"wokwi-dht22", words("VCC SDA NC GND"), Role::signal, dht22},
      {"wokwi-logic-analyzer", words("D0 D1 D2 D3 D4 D5 D6 D7 GND"), Role::conductor,
       logic_analyzer},
      {"wokwi-resistor", words("1 2"), Role::resistor, resistor},
      {"wokwi-gnd", words("GND"), Role::rail},
      {"wokwi-vcc", words("VCC"), Role::rail},
      {"wokwi-junction", words("J"), Role::conductor},
      {"wokwi-breadboard", {}, Role::conductor},
      {"wokwi-breadboard-half", {}, Role::conductor},
      {"wokwi-breadboard-mini", {}, Role::conductor},
      {"wokwi-text"},
      {"wokwi-logo"},
  };
  return kinds;
}

}  // namespace avrhil::wokwi
