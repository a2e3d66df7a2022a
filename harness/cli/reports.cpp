// The reports that both `run` and `merge` can write: JSON, JUnit and GitHub's.
#include "harness/cli/github_job.hpp"
#include "harness/cli/run_feature.hpp"
#include "harness/report/junit.hpp"
#include "harness/result/result_json.hpp"

namespace avrhil {
namespace {

void add_reports(const Arguments& arguments, RunPlan& plan) {
  if (const auto path = arguments.text("--json")) {
    plan.add_report(*path, results_to_json);
  }
  if (const auto path = arguments.text("--junit")) {
    plan.add_report(*path, junit_report);
  }
  plan.after.emplace_back([](const RunResults& run) { tell_github(run); });
}

void outdate_reports(const Arguments& arguments, StaleOutputs& stale) {
  stale.replace(arguments.texts("--json"), results_to_json);
  stale.replace(arguments.texts("--junit"), junit_report);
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
          .is_for_merge_too = true,
          .outdate = outdate_reports};
}

const AddRunFeature reports_added(10, reports_feature);

}  // namespace
}  // namespace avrhil
