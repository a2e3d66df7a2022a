// --html, for `run` and `merge`.
#include "harness/report/html.hpp"

#include "harness/cli/run_feature.hpp"
#include "harness/report/timeline.hpp"

namespace avrhil {
namespace {

void add_html(const Arguments& arguments, RunPlan& plan) {
  const std::optional<std::string> path = arguments.text("--html");
  if (path) {
    plan.add_report(*path, html_report);
  }
  // JSON alone carries the timelines of failures, so that a later merge can show them.
  if (path || arguments.has("--json")) {
    plan.options.observers.push_back(
        {.started = [](Bench& bench, const Result& /*result*/) { prepare_timeline(bench); },
         .finished =
             [wants_all = path.has_value()](Bench& bench, Result& result) {
               if (wants_all || result.is_bad()) {
                 attach_timeline(bench, result);
               }
             }});
  }
}

RunFeature html_feature() {
  return {.options = {{.name = "--html",
                       .value = "FILE",
                       .help = "Write one web page, with a timeline of each scenario",
                       .group = "Reports"}},
          .apply = add_html,
          .is_for_merge_too = true,
          .outdate = [](const Arguments& arguments, StaleOutputs& stale) {
            stale.replace(arguments.texts("--html"), html_report);
          }};
}

const AddRunFeature html_added(11, html_feature);

}  // namespace
}  // namespace avrhil
