// The side of avrhil merge that joins the shards of avrhil grade.
#pragma once

#include <optional>

#include "harness/cli/command.hpp"

namespace avrhil {

Option merged_grades_option();

// Returns the exit status, or nothing when RESULTS are those of avrhil run.
std::optional<int> merge_grades(const Arguments& arguments);

}  // namespace avrhil
