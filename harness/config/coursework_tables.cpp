#include "harness/config/coursework_tables.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <limits>
#include <set>

#include "simulator/support/error.hpp"

namespace avrhil {
namespace {

using Keys = std::initializer_list<const char*>;
using Nets = std::map<std::string, std::string>;

constexpr int lcd_address = 0x27;
constexpr int oled_address = 0x3c;
constexpr int expander_address = 0x20;

// Each part holds its own settings to their ranges, for diagrams and C++ as well.
void copy_numbers(const BoardEntry& entry, PartDescription& part, Keys keys) {
  constexpr double largest = std::numeric_limits<double>::max();
  for (const char* key : keys) {
    if (const auto number = entry.number(key, -largest, largest)) {
      part.settings[key] = *number;
    }
  }
}

void copy_texts(const BoardEntry& entry, PartDescription& part, Keys keys) {
  for (const char* key : keys) {
    if (const auto text = entry.text(key)) {
      part.settings[key] = *text;
    }
  }
}

void copy_durations(const BoardEntry& entry, PartDescription& part, Keys keys) {
  for (const char* key : keys) {
    if (const auto milliseconds = entry.milliseconds(key)) {
      part.settings[key] = *milliseconds;
    }
  }
}

void wire(BoardEntry& entry, Nets& nets, Keys keys, PinUse use) {
  for (const char* key : keys) {
    nets[key] = entry.pin(key, use);
  }
}

void wire_if_given(BoardEntry& entry, Nets& nets, Keys keys, PinUse use) {
  for (const char* key : keys) {
    if (entry.has(key)) {
      nets[key] = entry.pin(key, use);
    }
  }
}

// "d4", "d5" ... Pins on a bus may be shared between parts, but not within one list.
void wire_row(BoardEntry& entry, Nets& nets, const std::string& key,
              const std::vector<std::string>& pins, const std::string& prefix, int first) {
  std::set<std::string> seen;
  for (const std::string& pin : pins) {
    if (!seen.insert(pin).second) {
      entry.refuse(key, entry.pinout().label(pin) + " is in the list twice");
    }
    nets[prefix + std::to_string(first++)] = pin;
  }
}

void offer_row(BoardEntry& entry, Nets& nets, const std::string& prefix, int count) {
  for (int index = 0; index < count; ++index) {
    const std::string terminal = prefix + std::to_string(index);
    nets[terminal] = entry.offer(terminal);
  }
}

void refuse_any(const BoardEntry& entry, Keys keys, const std::string& cause) {
  for (const char* key : keys) {
    if (entry.has(key)) {
      entry.refuse(key, cause);
    }
  }
}

PartDescription& add_on_i2c(BoardEntry& entry, const std::string& type, Nets nets,
                            int usual_address) {
  const std::string& mcu = entry.pinout().mcu;
  const bool is_mega = mcu == "atmega2560" || mcu == "atmega1280";
  const bool is_uno = mcu.starts_with("atmega328") || mcu.starts_with("atmega168");
  if (entry.has("sda") || entry.has("scl") || !(is_mega || is_uno)) {
    wire(entry, nets, {"sda", "scl"}, PinUse::bus);
  } else {
    nets["sda"] = is_mega ? "PD1" : "PC4";
    nets["scl"] = is_mega ? "PD0" : "PC5";
  }
  PartDescription& part = entry.add(type, std::move(nets));
  part.settings["address"] =
      static_cast<double>(entry.whole_number("address", 8, 119).value_or(usual_address));
  return part;
}

void refuse_shared_addresses(BoardDescription& board) {
  std::map<std::pair<std::string, double>, const PartDescription*> owners;
  for (const PartDescription& part : board.parts) {
    if (const auto address = part.number("address")) {
      const auto [owner, is_new] = owners.try_emplace({part.nets.at("sda"), *address}, &part);
      if (!is_new) {
        throw InputError(part.origin, fmt::format("I2C address {:#x} is taken by {} \"{}\"",
                                                  static_cast<int>(*address), owner->second->type,
                                                  owner->second->name));
      }
    }
  }
}

std::string common_rail(const BoardEntry& entry) {
  return entry.choice("common", {"cathode", "anode"}) == "anode" ? "VCC" : "GND";
}

void read_rgb_led(BoardEntry& entry) {
  const std::vector<std::string> pins = entry.pins("pins", 3, 3, PinUse::light);
  const Nets nets{
      {"red", pins[0]}, {"green", pins[1]}, {"blue", pins[2]}, {"common", common_rail(entry)}};
  copy_texts(entry, entry.add("rgb_led", nets), {"common"});
}

void read_switch(BoardEntry& entry) {
  const bool is_active_low = entry.choice("active", {"high", "low"}) == "low";
  Nets nets{{"common", entry.pin("pin")}, {"on", is_active_low ? "GND" : "VCC"}};
  if (entry.whole_number("throws", 1, 2) != 1) {
    nets["off"] = is_active_low ? "VCC" : "GND";
  }
  PartDescription& part = entry.add("switch", nets);
  part.settings["on"] = entry.flag("on").value_or(false);
  copy_durations(entry, part, {"bounce"});
}

void read_potentiometer(BoardEntry& entry) {
  copy_numbers(entry, entry.add("potentiometer", {{"wiper", analog_pin(entry, "pin")}}),
               {"position"});
}

void read_joystick(BoardEntry& entry) {
  Nets nets{{"x", analog_pin(entry, "x")}, {"y", analog_pin(entry, "y")}};
  wire_if_given(entry, nets, {"button"}, PinUse::contact);
  copy_durations(entry, entry.add("joystick", nets), {"bounce", "settle"});
}

void read_seven_segment(BoardEntry& entry) {
  Nets nets{{"digit1", common_rail(entry)}};
  const std::vector<std::string> segments = entry.pins("segments", 7, 8, PinUse::bus);
  for (std::size_t index = 0; index < segments.size(); ++index) {
    if (std::count(segments.begin(), segments.end(), segments[index]) > 1) {
      entry.refuse("segments", entry.pinout().label(segments[index]) + " is in the list twice");
    }
    nets[index < 7 ? std::string(1, static_cast<char>('a' + index)) : "dp"] = segments[index];
  }
  wire_if_given(entry, nets, {"colon"}, PinUse::bus);
  std::size_t digits = 1;
  if (entry.has("digits")) {
    const std::vector<std::string> commons = entry.pins("digits", 1, 8, PinUse::bus);
    wire_row(entry, nets, "digits", commons, "digit", 1);
    digits = commons.size();
  } else {
    refuse_any(entry, {"digit_active"}, "digit_active is for a display that has digits = [...]");
  }
  PartDescription& part = entry.add("seven_segment", nets);
  part.settings["digits"] = static_cast<double>(digits);
  copy_texts(entry, part, {"common", "digit_active"});
}

void read_shift_register(BoardEntry& entry) {
  Nets nets{{"out", entry.offer("out")}};
  wire(entry, nets, {"data", "clock", "latch"}, PinUse::bus);
  wire_if_given(entry, nets, {"enable", "clear"}, PinUse::bus);
  offer_row(entry, nets, "q", 8 * entry.whole_number("chips", 1, 8).value_or(1));
  copy_numbers(entry, entry.add("shift_register", nets), {"chips"});
}

PartDescription& add_parallel_lcd(BoardEntry& entry) {
  refuse_any(entry, {"address", "sda", "scl"}, "an LCD has either rs, e and data, or I2C");
  Nets nets{{"e", entry.pin("e")}};
  wire(entry, nets, {"rs"}, PinUse::bus);
  wire_if_given(entry, nets, {"rw", "backlight"}, PinUse::bus);
  const std::vector<std::string> data = entry.pins("data", 4, 8, PinUse::bus);
  if (data.size() % 4 != 0) {
    entry.refuse("data", "data takes 4 pins (D4 to D7) or 8 (D0 to D7)");
  }
  wire_row(entry, nets, "data", data, "d", 8 - static_cast<int>(data.size()));
  return entry.add("lcd", nets);
}

void read_lcd(BoardEntry& entry) {
  const bool is_parallel = entry.has("rs") || entry.has("e") || entry.has("data") ||
                           entry.has("rw") || entry.has("backlight");
  PartDescription& part =
      is_parallel ? add_parallel_lcd(entry) : add_on_i2c(entry, "lcd", {}, lcd_address);
  copy_numbers(entry, part, {"columns", "rows"});
  copy_texts(entry, part, {"rom"});
  part.settings["timing"] = entry.flag("timing").value_or(true);
}

void read_keypad(BoardEntry& entry) {
  Nets nets;
  const std::vector<std::string> rows = entry.pins("rows", 1, 8, PinUse::contact);
  const std::vector<std::string> columns = entry.pins("columns", 1, 8, PinUse::contact);
  wire_row(entry, nets, "rows", rows, "r", 1);
  wire_row(entry, nets, "columns", columns, "c", 1);
  PartDescription& part = entry.add("keypad", nets);
  part.settings["rows"] = static_cast<double>(rows.size());
  part.settings["columns"] = static_cast<double>(columns.size());
  copy_durations(entry, part, {"bounce", "settle"});
  if (const auto keys = entry.texts("keys")) {
    std::string labels;
    for (const std::string& label : *keys) {
      labels += label + "\n";
    }
    part.settings["keys"] = labels;
  }
}

void read_servo(BoardEntry& entry) {
  PartDescription& part = entry.add("servo", {{"signal", entry.pin("pin")}});
  copy_durations(entry, part, {"min_pulse", "max_pulse"});
  copy_numbers(entry, part, {"travel"});
}

void read_neopixel(BoardEntry& entry) {
  PartDescription& part =
      entry.add("neopixel", {{"din", entry.pin("pin")}, {"dout", entry.offer("dout")}});
  copy_numbers(entry, part, {"count", "columns"});
  copy_texts(entry, part, {"layout", "order"});
}

void read_oled(BoardEntry& entry) {
  Nets nets;
  wire_if_given(entry, nets, {"reset"}, PinUse::bus);
  const bool has_spi = entry.has("sck") || entry.has("mosi") || entry.has("dc") || entry.has("cs");
  if (has_spi) {
    refuse_any(entry, {"address", "sda", "scl"}, "an OLED has either sck, mosi and dc, or I2C");
    wire(entry, nets, {"sck", "mosi", "dc"}, PinUse::bus);
    wire_if_given(entry, nets, {"cs"}, PinUse::alone);
  }
  copy_numbers(entry,
               has_spi ? entry.add("oled", nets) : add_on_i2c(entry, "oled", nets, oled_address),
               {"height"});
}

void read_ultrasonic(BoardEntry& entry) {
  Nets nets;
  if (entry.has("pin")) {
    refuse_any(entry, {"trigger", "echo"}, "give either pin, or trigger and echo");
    nets["trigger"] = entry.pin("pin");
    nets["echo"] = nets["trigger"];
  } else {
    nets = {{"trigger", entry.pin("trigger", PinUse::bus)}, {"echo", entry.pin("echo")}};
  }
  copy_numbers(entry, entry.add("ultrasonic", nets), {"distance"});
}

void read_dht(BoardEntry& entry) {
  PartDescription& part = entry.add("dht", {{"data", entry.pin("pin")}});
  copy_texts(entry, part, {"model"});
  copy_numbers(entry, part, {"temperature", "humidity"});
}

void read_expander(BoardEntry& entry) {
  Nets nets;
  offer_row(entry, nets, "p", 8);
  add_on_i2c(entry, "pcf8574", nets, expander_address);
}

void read_pin(BoardEntry& entry) {
  copy_texts(entry, entry.add("pin", {{"pin", entry.pin("pin", PinUse::watch)}}),
             {"pull", "drive"});
}

}  // namespace

std::vector<BoardTable> coursework_tables() {
  return {
      {"rgb_led", {"pins", "common"}, read_rgb_led},
      {"switch", {"pin", "active", "throws", "on", "bounce"}, read_switch},
      {"potentiometer", {"pin", "position"}, read_potentiometer},
      {"joystick", {"x", "y", "button", "bounce", "settle"}, read_joystick},
      {"seven_segment",
       {"segments", "digits", "colon", "common", "digit_active"},
       read_seven_segment},
      {"shift_register",
       {"data", "clock", "latch", "enable", "clear", "chips"},
       read_shift_register},
      {"lcd",
       {"address", "sda", "scl", "rs", "rw", "e", "data", "backlight", "columns", "rows", "rom",
        "timing"},
       read_lcd},
      {"keypad", {"rows", "columns", "keys", "bounce", "settle"}, read_keypad},
      {"servo", {"pin", "min_pulse", "max_pulse", "travel"}, read_servo},
      {"neopixel", {"pin", "count", "columns", "layout", "order"}, read_neopixel},
      {"oled", {"address", "sda", "scl", "sck", "mosi", "dc", "cs", "reset", "height"}, read_oled},
      {"ultrasonic", {"pin", "trigger", "echo", "distance"}, read_ultrasonic},
      {"dht", {"pin", "model", "temperature", "humidity"}, read_dht},
      {"pcf8574", {"address", "sda", "scl"}, read_expander, refuse_shared_addresses},
      {"pin", {"pin", "pull", "drive"}, read_pin},
  };
}

}  // namespace avrhil
