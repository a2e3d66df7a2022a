// What a program calls its pins, which tells roles apart where its behaviour cannot.
#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "harness/compile/source_tree.hpp"
#include "harness/grade/wiring/source_pins.hpp"

namespace avrhil {

using Stem = std::set<std::string>;

// The telling words of a name, in English: "red" for "LED_ROUGE", "redLedPin" and "ledRed".
Stem stem_of(const std::string& name);

// Where the source gives a name to a number that it uses as a pin.
struct PinDeclaration {
  std::string name;
  std::string net;
  std::string file;
  int line = 0;
};

struct SourceNames {
  std::vector<PinDeclaration> declarations;
  std::multimap<std::string, Stem> stems;  // by net
  // Of numbers that may be no pins at all, as in `RED = 2` or `{4, 5}; // red, green`.
  std::multimap<std::string, Stem> loose_stems;
  bool says_active_low = false;  // of its LEDs
  bool says_rgb = false;
  std::string says_pull;  // "up" or "down", of resistors beside the chip
  SourcePins pins;
};

// The telling words of all the names that the source gives to a pin.
Stem words_for(const std::string& net, const SourceNames& names);

SourceNames read_source_names(const SourceTree& source, const Pinout& pinout, const Limits& limits);

}  // namespace avrhil
