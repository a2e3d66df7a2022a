// What a program's source does with the pins that it spells out, and what its diagram has on them.
#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "harness/compile/source_tree.hpp"
#include "simulator/board/pinout.hpp"

namespace avrhil {

// As a board file has them: "high" or "low", and "up", "down" or "none".
struct DrawnPart {
  std::string active;
  std::string pull;
};

// All by net. A pin that the program computes is in none of these.
struct SourcePins {
  std::set<std::string> read;  // by digitalRead or by an interrupt
  std::set<std::string> interrupting;
  std::set<std::string> set_up;     // by pinMode
  std::set<std::string> declared;   // as inputs, by pinMode
  std::set<std::string> switched;   // by a write of more than just HIGH, which may be a pull-up's
  std::set<std::string> sounded;    // by tone
  std::set<std::string> displayed;  // by LiquidCrystal, a shift register or the I2C bus
  std::set<std::string> seeding;    // by analogRead, and only for random numbers
  std::set<std::string> sampled;    // by analogRead, for anything else
  std::set<std::string> resetting;  // by a write of LOW to a name such as resetPin
  // Each pinMode spells out a pin of this board, and no library or serial input may stand for a
  // part.
  bool are_all_known = false;
  bool has_untraced_seed = false;  // it may come from any of those that are sampled
  std::vector<std::vector<std::string>> lists;
  std::map<std::string, DrawnPart> drawn_buttons;
  std::map<std::string, DrawnPart> drawn_leds;
};

// The net of "7", "A0" or "14", as a sketch numbers the pins.
std::optional<std::string> net_of_number(const std::string& number, const Pinout& pinout);

SourcePins read_source_pins(const SourceTree& source, const Pinout& pinout, const Limits& limits);

}  // namespace avrhil
