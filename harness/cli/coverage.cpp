// --coverage, for `run` and `merge`.
#include "harness/bench/bench.hpp"
#include "harness/bench/rewinding.hpp"
#include "harness/cli/run_feature.hpp"
#include "harness/report/lcov.hpp"
#include "simulator/support/error.hpp"

namespace avrhil {
namespace {

void check_source_lines(const std::vector<Suite>& suites) {
  for (const Suite& suite : suites) {
    if (!has_source_lines(*suite.image)) {
      throw InputError(suite.image->path,
                       "--coverage needs source lines, and this image has none; give an ELF built "
                       "with -gdwarf-4, or the source");
    }
  }
}

void add_coverage(const Arguments& arguments, RunPlan& plan) {
  if (const auto path = arguments.text("--coverage")) {
    plan.add_report(*path, lcov_report);
    plan.build.debug = true;
    plan.before.emplace_back(check_source_lines);
    plan.options.observers.push_back({.finished = [](Bench& bench, Result& result) {
      attach_coverage(bench.board().image(), ever_executed(bench), result);
    }});
  }
}

RunFeature coverage_feature() {
  return {.options = {{.name = "--coverage",
                       .value = "FILE",
                       .help = "Write the firmware's line coverage, in lcov's format",
                       .group = "Reports"}},
          .apply = add_coverage,
          .is_for_merge_too = true,
          .outdate = [](const Arguments& arguments, StaleOutputs& stale) {
            stale.remove(arguments.texts("--coverage"));
          }};
}

const AddRunFeature coverage_added(12, coverage_feature);

}  // namespace
}  // namespace avrhil
