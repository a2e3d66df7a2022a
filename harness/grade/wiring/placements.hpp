// The ways in which a board's parts could lie on the pins that a program uses.
#pragma once

#include <set>
#include <string>
#include <vector>

#include "harness/grade/wiring/board_draft.hpp"
#include "harness/grade/wiring/pin_survey.hpp"
#include "harness/grade/wiring/source_names.hpp"

namespace avrhil {

struct Placement {
  std::vector<std::string> nets;  // for each socket; empty where no pin of the program's fits
  // It moves parts off the pins that the suite gave them, though the program uses just those.
  bool is_doubtful = false;
  // It differs from an earlier one only in parts that the suite does not call by name.
  bool is_optional = false;
  // It is the first, or differs from that only in which button it pairs with which LED.
  bool is_likeliest = false;
  // The names in the source, or else the suite's own pins, say which button belongs to which LED.
  bool has_named_pairs = false;
  // Each kind of part has just the pins that the suite gave it, so this may well be that board.
  bool is_on_suites_pins = false;
};

struct Placements {
  std::vector<Placement> all;  // the likeliest first; never empty
  bool is_complete = true;
};

// `named` has the parts that the suite calls by name, as "led.red". It cannot tell the others of a
// kind apart, so their orders are not all listed. No placement goes against the source's names.
Placements list_placements(const std::vector<Socket>& sockets, const std::set<std::string>& named,
                           const std::vector<PinHabits>& pins, const SourceNames& names);

}  // namespace avrhil
