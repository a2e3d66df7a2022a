// Finds the submissions of a class, as Moodle, Canvas or a grader has named them.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "harness/compile/source_tree.hpp"

namespace avrhil {

struct Submission {
  std::string name;  // unique in the class, printable, and fit to name a folder
  SourceParts parts;
  std::optional<std::filesystem::path> board;
};

// By name. Hidden entries and those in `ignored` are none. Throws InputError when there is none.
std::vector<Submission> find_submissions(const std::filesystem::path& folder,
                                         const std::vector<std::filesystem::path>& ignored,
                                         const Limits& limits);

// Gives each NAME.toml or NAME.json to its submission. Throws InputError for one that has none, as
// a misspelt name would leave a student with the wrong wiring.
void assign_boards(const std::filesystem::path& folder, std::vector<Submission>& submissions);

// Unpacks the zip of a whole class, and returns the folder that holds its submissions.
std::filesystem::path unpack_class(const std::filesystem::path& zip,
                                   const std::filesystem::path& folder, const Limits& limits);

}  // namespace avrhil
