#include "harness/cli/run_feature.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include "harness/support/interrupt.hpp"
#include "harness/support/output_file.hpp"
#include "simulator/support/error.hpp"

namespace avrhil {
namespace {

std::multimap<int, RunFeature (*)()>& added_features() {
  static std::multimap<int, RunFeature (*)()> features;
  return features;
}

}  // namespace

void RunPlan::add_report(const std::filesystem::path& path,
                         std::function<std::string(const RunResults&)> render) {
  const std::filesystem::path file = path == "-" ? "/dev/stdout" : path;
  if (file == "/dev/stdout") {
    console = stderr;
  }
  check_writable(file);
  const std::filesystem::path place = std::filesystem::absolute(file).lexically_normal();
  const bool is_taken =
      std::find(report_paths_.begin(), report_paths_.end(), place) != report_paths_.end();
  if (is_taken && place != "/dev/null") {
    throw InputError(path.string(), "two reports cannot go to one file");
  }
  report_paths_.push_back(place);
  after.emplace_back(
      [file, render = std::move(render)](const RunResults& run) { write_file(file, render(run)); });
}

void RunPlan::finish(const RunResults& run) const {
  const InterruptGuard until_written;
  std::exception_ptr first_error;
  for (const auto& step : after) {
    try {
      step(run);
    } catch (const InputError&) {
      first_error = first_error ? first_error : std::current_exception();
    }
  }
  if (first_error) {
    std::rethrow_exception(first_error);
  }
}

AddRunFeature::AddRunFeature(int place, RunFeature (*describe)()) {
  added_features().emplace(place, describe);
}

std::vector<RunFeature> all_run_features() {
  std::vector<RunFeature> features;
  for (const auto& [place, describe] : added_features()) {
    features.push_back(describe());
  }
  return features;
}

}  // namespace avrhil
