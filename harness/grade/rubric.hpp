// A suite as a class is graded by it.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "harness/grade/grade.hpp"
#include "harness/runner/runner.hpp"

namespace avrhil {

struct Rubric {
  Suite suite;
  RunOptions options;
  std::vector<Criterion> criteria;
  std::string digest;  // of its files and seeds, wherever they are kept

  // With a submission's own wiring. The suite's params hold, but for those that the file sets.
  Suite suite_on(const std::filesystem::path& board) const;
};

// Throws InputError for a bad suite, for several, and for one in which no scenario counts.
Rubric read_rubric(const std::string& path, const RunOptions& options);

}  // namespace avrhil
