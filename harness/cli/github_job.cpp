#include "harness/cli/github_job.hpp"

#include <cstdlib>
#include <fstream>

#include "harness/report/github.hpp"
#include "harness/support/escape.hpp"

namespace avrhil {
namespace {

std::string environment(const char* name) {
  const char* value = std::getenv(name);
  return value == nullptr ? "" : value;
}

bool is_in_job() {
  return environment("GITHUB_ACTIONS") == "true";
}

}  // namespace

void tell_github(const RunResults& run, std::FILE* console) {
  if (!is_in_job()) {
    return;
  }
  std::fputs(github_annotations(run, environment("GITHUB_WORKSPACE")).c_str(), console);
  const std::string path = environment("GITHUB_STEP_SUMMARY");
  // Nobody asked for it, so its loss does not change the verdict.
  if (!path.empty() && !(std::ofstream(path, std::ios::app) << github_summary(run) << std::flush)) {
    std::fprintf(stderr, "avrhil: warning: %s: the step summary cannot be written\n",
                 printable_line(path).c_str());
  }
}

void tell_github(const std::exception& error) {
  if (is_in_job()) {
    std::fputs(github_annotation(error.what(), environment("GITHUB_WORKSPACE")).c_str(), stderr);
  }
}

}  // namespace avrhil
