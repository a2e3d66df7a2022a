// What a try has shown, and the bytes in which a worker tells of it.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "harness/explore/probe.hpp"
#include "harness/explore/stage.hpp"

namespace avrhil::explore {

// Of one step.
struct Sighting {
  int times = 0;                        // that it was taken, which may be fewer than were asked for
  int wait = 0;                         // after it, which may be shorter or longer
  std::vector<std::uint64_t> features;  // new ones
  std::vector<Comparison> comparisons;  // if there are new features, or the text is an edit
  std::vector<TextComparison> texts;    // likewise
  std::vector<Cycle> cycles;            // that end with it, and have given a cell a new value
  std::vector<int> eeprom_writes;       // in milliseconds from its start
  int action_time = 0;                  // in milliseconds, before its wait
  std::uint64_t ended_at = 0;           // in milliseconds
  std::uint64_t digest = 0;             // of the state after it; in a try, only of its mode
  // The rest is given only if there are new features.
  std::string printed;  // the end of the serial output so far
  std::vector<std::string> listening_lines;
  std::vector<std::size_t> unread_pins;  // inputs that are bare pins, and seem to be outputs
};

struct Outcome {
  Path tried;
  std::vector<Sighting> steps;     // as far as it got
  std::optional<Trouble> trouble;  // in the last of those
  std::uint64_t work = 0;          // as a Meter counts it
};

Step as_taken(Step step, const Sighting& sighting);

// The bytes of several outcomes may be joined.
std::string to_bytes(Outcome outcome);
std::vector<Outcome> outcomes_from(std::string_view bytes);

}  // namespace avrhil::explore
