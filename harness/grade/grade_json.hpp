// Grades as JSON: a submission's record, and a class or a shard of one.
#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "harness/grade/grade.hpp"

namespace avrhil {

// What a later run needs in order to redo only what has changed.
struct GradeRecord {
  Grade grade;
  std::string build_key;  // of the source and the toolchain; empty without an image
  std::string run_key;    // of those, the suite, the board and the flags
  std::vector<std::string> notes;
  bool was_reused = false;                   // only between a worker and its parent
  std::map<std::string, std::string> files;  // the digest of each that was written beside it
  std::vector<std::string> build_warnings;
  std::vector<std::string> assumptions;  // about its wiring
};

std::string record_to_json(const GradeRecord& record);
std::string class_to_json(const ClassGrades& grades);
// Each throws InputError, naming `origin`, for anything but such a document.
GradeRecord record_from_json(std::string_view text, const std::string& origin);
ClassGrades class_from_json(std::string_view text, const std::string& origin);

}  // namespace avrhil
