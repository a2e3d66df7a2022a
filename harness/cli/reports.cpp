// The reports that both `run` and `merge` can write: JSON, JUnit and GitHub's.
#include <cstdlib>
#include <fstream>

#include "harness/cli/run_feature.hpp"
#include "harness/report/github.hpp"
#include "harness/report/junit.hpp"
#include "harness/result/result_json.hpp"
#include "harness/support/escape.hpp"

namespace avrhil {
namespace {

std::string environment(const char* name) {
  const char* value = std::getenv(name);
  return value == nullptr ? "" : value;
}

void report_to_github(const RunResults& run, std::FILE* console) {
  std::fputs(github_annotations(run, environment("GITHUB_WORKSPACE")).c_str(), console);
  const std::string path = environment("GITHUB_STEP_SUMMARY");
  if (path.empty()) {
    return;
  }
  // Nobody asked for it, so its loss does not change the verdict.
  if (!(std::ofstream(path, std::ios::app) << github_summary(run) << std::flush)) {
    std::fprintf(stderr, "avrhil: warning: %s: the step summary cannot be written\n",
                 printable_line(path).c_str());
  }
}

void add_reports(const Arguments& arguments, RunPlan& plan) {
  if (const auto path = arguments.text("--json")) {
    plan.add_report(*path, results_to_json);
  }
  if (const auto path = arguments.text("--junit")) {
    plan.add_report(*path, junit_report);
  }
  if (environment("GITHUB_ACTIONS") == "true") {
    plan.after.emplace_back(
        [&plan](const RunResults& run) { report_to_github(run, plan.console); });
  }
}

RunFeature reports_feature() {
  return {.options = {{.name = "--json",
                       .value = "FILE",
                       .help = "Write the results as JSON; - is standard output",
                       .group = "Reports"},
                      {.name = "--junit",
                       .value = "FILE",
                       .help = "Write the results as JUnit XML",
                       .group = "Reports"}},
          .apply = add_reports,
          .is_for_merge_too = true};
}

const AddRunFeature added(10, reports_feature);

}  // namespace
}  // namespace avrhil
