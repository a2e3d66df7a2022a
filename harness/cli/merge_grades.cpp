#include "harness/cli/merge_grades.hpp"

#include "harness/cli/class_console.hpp"
#include "harness/grade/class_folder.hpp"
#include "harness/grade/class_reports.hpp"

namespace avrhil {

Option merged_grades_option() {
  return {"--out", "DIR", "Join the --out folders of avrhil grade --shard into this one"};
}

std::optional<int> merge_grades(const Arguments& arguments) {
  const std::vector<std::string>& paths = arguments.texts("RESULTS");
  const std::optional<std::string> out = arguments.text("--out");
  if (!out && !holds_grades(paths.front())) {
    return std::nullopt;
  }
  if (!out || arguments.has("--json") || arguments.has("--junit")) {
    throw InputError(paths.front(),
                     "the folders that avrhil grade wrote are joined with --out DIR alone");
  }
  const ClassGrades grades = merge_classes(paths, *out);
  print_class_summary(grades, *out);
  return exit_status(grades);
}

}  // namespace avrhil
