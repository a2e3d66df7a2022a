// --profile, for `run`, `test` and `merge`.
#include <fmt/core.h>

#include <memory>

#include "harness/bench/bench.hpp"
#include "harness/cli/run_feature.hpp"
#include "harness/host/output_file.hpp"
#include "harness/report/profiler.hpp"

namespace avrhil {
namespace {

// The image is left as it is: one that is built for debugging takes other cycles.
void add_profile(const Arguments& arguments, RunPlan& plan) {
  const auto path = arguments.text("--profile");
  if (!path) {
    return;
  }
  using Held = std::shared_ptr<Profiler>;
  plan.options.observers.push_back(
      {.started =
           [](Bench& bench, const Result&) {
             bench.state<Held>() = std::make_shared<Profiler>(bench.board());
           },
       .finished = [](Bench& bench,
                      Result& result) { attach_profile(bench.state<Held>()->finish(), result); }});
  plan.after.emplace_back([file = plan.claim_output(*path)](const RunResults& run) {
    const Profile profile = profile_of(run);
    write_file(file, callgrind_report(profile));
    fmt::print("\n{}", summarise_profile(profile));
  });
}

RunFeature profile_feature() {
  return {.options = {{.name = "--profile",
                       .value = "FILE",
                       .help = "Write the cycles of each function and line, in callgrind's format",
                       .group = "Reports"}},
          .apply = add_profile,
          .is_for_merge_too = true,
          .outdate = [](const Arguments& arguments, StaleOutputs& stale) {
            stale.remove(arguments.texts("--profile"));
          }};
}

const AddRunFeature profile_added(13, profile_feature);

}  // namespace
}  // namespace avrhil
