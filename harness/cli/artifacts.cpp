// --artifacts, for `run`.
#include "harness/report/artifacts.hpp"

#include "harness/bench/bench.hpp"
#include "harness/cli/run_feature.hpp"
#include "harness/support/output_file.hpp"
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
  plan.options.observers.push_back({.finished = [folder](Bench& bench, const Result& result) {
    write_artifacts(*folder, bench.board(), result);
  }});
}

RunFeature artifacts_feature() {
  return {.options = {{.name = "--artifacts",
                       .value = "DIR",
                       .help = "Keep each scenario's waveform (VCD), serial log and sound (WAV)",
                       .group = "Reports"}},
          .apply = add_artifacts};
}

const AddRunFeature added(13, artifacts_feature);

}  // namespace
}  // namespace avrhil
