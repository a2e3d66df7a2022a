// avrhil run --verbose: each scenario's events as they happen.
#include <fmt/core.h>

#include <memory>

#include "harness/cli/run_feature.hpp"
#include "harness/report/console.hpp"
#include "harness/report/event_log.hpp"

namespace avrhil {
namespace {

void add_event_log(const Arguments& arguments, RunPlan& plan) {
  if (!arguments.has("--verbose")) {
    return;
  }
  // Workers write to the console themselves, and two would interleave.
  plan.options.jobs = 1;
  plan.shows_progress = false;
  const auto print = [](const std::string& line) {
    fmt::print("{}\n", line);
    std::fflush(stdout);
  };
  const auto log = std::make_shared<std::optional<EventLog>>();
  plan.options.observers.push_back(
      {.started =
           [log, print](Bench& bench, const Result& result) {
             print(fmt::format("RUN  {}   (seed {})", title_of(result), result.seed));
             log->emplace(bench, print);
           },
       .finished = [log](Bench& /*bench*/, Result& /*result*/) { (*log)->finish(); }});
}

RunFeature verbose_feature() {
  return {.options = {{.name = "--verbose",
                       .help = "Print events as they happen, one scenario at a time",
                       .letter = 'v'}},
          .apply = add_event_log};
}

const AddRunFeature verbose_added(5, verbose_feature);

}  // namespace
}  // namespace avrhil
