// Tries many ways on from one place. Each gets a copy of the process that stands there, which is a
// save of the board together with its bench and the script of its standing checks.
#pragma once

#include "harness/explore/probe.hpp"
#include "harness/explore/stage.hpp"

namespace avrhil::explore {

struct Batch {
  Path start;
  std::vector<Path> tries;
  bool edits_text = false;  // each try starts with a changed text, whose checksum may be spoilt
  // Otherwise comparisons are watched only in edits, and in steps that reach new code.
  enum class Watch : std::uint8_t { seldom, every_step, last_step } watch = Watch::seldom;
  bool is_costly = false;  // its tries take a long simulated time
};

// Of one step.
struct Sighting {
  int times = 0;                        // that it was taken, which may be fewer than were asked for
  std::vector<std::uint64_t> features;  // new ones
  std::vector<Comparison> comparisons;  // if there are new features, or the text is an edit
  std::vector<int> eeprom_writes;       // in milliseconds from its start
  int action_time = 0;                  // in milliseconds, before its wait
  std::uint64_t ended_at = 0;           // in milliseconds
  std::string printed;  // the end of the serial output so far, if there are new features
  std::vector<std::string> listening_lines;
  std::vector<std::size_t> unread_pins;  // inputs that are bare pins, and seem to be outputs
};

struct Outcome {
  std::vector<Sighting> steps;     // as far as it got
  std::optional<Trouble> trouble;  // in the last of those
  // About the nanoseconds that it took, worked out from what was simulated so as to be repeatable.
  std::uint64_t work = 0;
};

// What has been keyed in since the last "#" or "*", if the path ends with a press on a keypad.
struct Keyed {
  std::string labels;
  std::size_t first_step;
};
Keyed keyed_in(const std::vector<Input>& inputs, const Path& path);

// For a worker. The text is for outcomes_from.
std::string try_batch(const Stage& stage, const Knowledge& knowledge, const Batch& batch);
std::vector<Outcome> outcomes_from(const std::string& text);

}  // namespace avrhil::explore
