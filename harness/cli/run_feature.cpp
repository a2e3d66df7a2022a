#include "harness/cli/run_feature.hpp"

#include <map>
#include <utility>

#include "harness/support/output_file.hpp"

namespace avrhil {
namespace {

std::multimap<int, RunFeature (*)()>& added_features() {
  static std::multimap<int, RunFeature (*)()> features;
  return features;
}

}  // namespace

void RunPlan::add_report(const std::filesystem::path& path,
                         std::function<std::string(const RunResults&)> render) {
  check_writable(path);
  after.emplace_back(
      [path, render = std::move(render)](const RunResults& run) { write_file(path, render(run)); });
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
