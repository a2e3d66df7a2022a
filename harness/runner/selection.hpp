// Narrows a run to the scenarios that the user asked for.
#pragma once

#include <string>
#include <vector>

#include "harness/runner/suite.hpp"

namespace avrhil {

// A scenario is kept when it meets one entry of each list that is not empty.
struct Selection {
  std::vector<std::string> filters;  // part of its name, in any letter case
  std::vector<std::string> names;    // its whole name
  std::vector<std::string> tags;
};

// Drops suites that are left empty. Throws InputError for an entry that no scenario meets, and
// when none is left.
void select_scenarios(std::vector<Suite>& suites, const Selection& selection);

// The flags that pick this scenario alone out of those of its file.
std::vector<std::string> selecting_flags(const Scenario& scenario,
                                         const std::vector<Scenario>& of_its_file);

}  // namespace avrhil
