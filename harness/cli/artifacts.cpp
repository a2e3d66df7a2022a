// --artifacts, for `run`.
#include "harness/report/artifacts.hpp"

#include "harness/bench/bench.hpp"
#include "harness/cli/run_options.hpp"
#include "harness/host/output_file.hpp"
#include "harness/runner/suite_files.hpp"
#include "harness/runner/trial.hpp"
#include "harness/support/shipped.hpp"
#include "simulator/support/error.hpp"

namespace avrhil {
namespace {

void add_artifacts(const Arguments& arguments, RunPlan& plan) {
  const std::optional<std::filesystem::path> folder = arguments.text("--artifacts");
  if (!folder) {
    return;
  }
  std::error_code error;
  std::filesystem::create_directories(*folder, error);
  if (error) {
    throw InputError(folder->string(), "cannot be made a folder of artifacts: " + error.message());
  }
  check_writable(*folder / "trace.vcd");
  // Only this run's own, since other shards and other suites may share the folder.
  plan.chosen.emplace_back([folder, &plan](const std::vector<Suite>& suites) {
    for (const Trial& trial : plan_trials(suites, plan.options)) {
      for (const std::string& file : artifacts_of(*folder, blank_result(trial))) {
        if (is_stored_file(file)) {
          discard_file(file);
        }
      }
    }
  });
  plan.options.observers.push_back({.finished = [folder](Bench& bench, const Result& result) {
    write_artifacts(*folder, bench.board(), result);
  }});
}

// After an error the scenarios may not be known, but their suites mostly are.
void outdate_artifacts(const Arguments& arguments, StaleOutputs& stale) {
  const std::optional<std::string> folder = arguments.text("--artifacts");
  if (!folder || stale.reach() != StaleOutputs::Reach::all) {
    return;
  }
  // The value of a misspelt flag is taken for a path.
  std::vector<std::string> paths = read_paths(arguments);
  std::erase_if(paths, [](const std::string& path) {
    std::error_code ignored;
    return !demo_name(path) && !std::filesystem::exists(path, ignored);
  });
  std::vector<SuiteFiles> suites;
  try {
    suites = find_suite_files(paths, {.board = arguments.text("--board")});
  } catch (const InputError&) {
    return;
  }
  for (const SuiteFiles& suite : suites) {
    stale.remove(artifacts_of(*folder, suite.name));
  }
}

RunFeature artifacts_feature() {
  return {.options = {{.name = "--artifacts",
                       .value = "DIR",
                       .help = "Keep each scenario's waveform (VCD), serial log and sound (WAV)",
                       .group = "Reports"}},
          .apply = add_artifacts,
          .outdate = outdate_artifacts};
}

const AddRunFeature artifacts_added(13, artifacts_feature);

}  // namespace
}  // namespace avrhil
