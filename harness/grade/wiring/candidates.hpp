// Whole boards that a program may have been written for: pins, pulls and polarity.
#pragma once

#include <string>
#include <vector>

#include "harness/grade/wiring/placements.hpp"

namespace avrhil {

struct Candidate {
  std::string text;               // a board.toml
  std::vector<std::string> nets;  // those of its placement
  // A mistake in the program would explain as well why this board suits it.
  bool is_doubtful = false;
  bool is_optional = false;
  // It is tried only while no board has earned anything, and counts only if it passes most.
  bool is_last_resort = false;
  std::size_t led_count = 0;
  bool trusts_names = false;  // of the buttons, for the LEDs that they belong to
  bool turns_leds = false;
  bool has_spare_knobs = false;
  bool may_fix_seed = false;          // by one of those
  bool may_have_unseen_pins = false;  // beside those that were found
  std::vector<std::string> unplaced;  // parts for which the program has no pin
  std::vector<std::string> unwired;   // pins that it uses and that got no part
  // What the program alone does not show, as sentences for the student and the teacher.
  std::vector<std::string> assumptions;
};

// What a suite does for itself.
struct SuiteSkills {
  bool finds_buttons = false;   // it names none, and learns which belongs to which LED
  bool counts_colours = false;  // it plays a game of any number of them, dim ones too
};

// One for each way to pull the buttons and to turn the LEDs and displays, the likeliest first.
std::vector<Candidate> candidates_for(const Placement& placement, const BoardDraft& draft,
                                      const BoardDescription& board,
                                      const std::vector<PinHabits>& pins, const SourceNames& names,
                                      const SuiteSkills& skills);

}  // namespace avrhil
