// The moment at which a scenario failed, as a student is shown it.
#pragma once

#include <string>

#include "harness/grade/pin_use.hpp"
#include "harness/grade/variable_value.hpp"
#include "harness/runner/runner.hpp"

namespace avrhil {

// Any of these may be empty.
struct Moment {
  std::string stimulus;  // the press of button "start" at 1.200 s
  std::string picture;   // an SVG element
  std::string events;    // the same in words, one on each line
  // The innermost place in the firmware's own code.
  std::string file;
  int line = 0;
  std::string check_began;  // "14.270 s", if that was well after the stimulus
  std::vector<VariableValue> variables;
  std::string caller_file;  // where the function of `line` was called
  int caller_line = 0;
};

// Attaches to each result what the two functions below read.
RunObserver moment_observer();

Moment moment_of(const Result& result);
// Over all of them.
PinUsages pin_usages_in(const std::vector<Result>& results);

}  // namespace avrhil
