#include "harness/grade/rubric.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "harness/compile/digest.hpp"
#include "harness/support/version.hpp"
#include "simulator/support/error.hpp"
#include "simulator/support/text_file.hpp"

namespace avrhil {
namespace {

namespace fs = std::filesystem;

std::set<fs::path> files_of(const Suite& suite) {
  std::set<fs::path> files{suite.board.path};
  for (const Scenario& scenario : suite.scenarios) {
    files.insert(scenario.file);
  }
  std::error_code ignored;
  for (const fs::path& file : fs::recursive_directory_iterator(
           suite.folder / "lib", fs::directory_options::follow_directory_symlink, ignored)) {
    if (file.extension() == ".lua") {
      files.insert(file);
    }
  }
  if (const fs::path diagram = suite.folder / "diagram.json"; fs::exists(diagram)) {
    files.insert(diagram);
  }
  return files;
}

}  // namespace

Suite Rubric::suite_on(const fs::path& board) const {
  Suite wired = suite;
  wired.board = read_board_file(board, options.limits);
  Params& params = wired.board.params;
  for (const NamedParam& param : suite.board.params) {
    if (std::none_of(params.begin(), params.end(),
                     [&](const NamedParam& own) { return own.name == param.name; })) {
      params.push_back(param);
    }
  }
  return wired;
}

Rubric read_rubric(const std::string& path, const RunOptions& options) {
  std::vector<Suite> suites = find_suites({path}, {.limits = options.limits, .jobs = options.jobs});
  if (suites.size() != 1) {
    std::vector<std::string> folders;
    folders.reserve(suites.size());
    for (const Suite& suite : suites) {
      folders.push_back(suite.folder.string());
    }
    throw InputError(path, "a class is graded by one suite; choose from " + list_choices(folders));
  }
  Rubric rubric{std::move(suites.front()), options};
  for (const Scenario& scenario : rubric.suite.scenarios) {
    if (!scenario.skip) {
      rubric.criteria.push_back({scenario.name, scenario.points});
    }
  }
  if (rubric.criteria.empty()) {
    throw InputError(path, "nothing can be judged: every scenario is skipped");
  }
  // By name and content, so that shards agree though each has the suite in another place.
  std::set<std::string> contents;
  for (const fs::path& file : files_of(rubric.suite)) {
    contents.insert(Digest()
                        .add(file.filename().string())
                        .add(read_file_bytes(file, options.limits.text_bytes, "--max-text-bytes"))
                        .text());
  }
  Digest digest;
  digest.add(fmt::format("{} {} {}", version(), options.first_seed, options.seeds));
  for (const std::string& content : contents) {
    digest.add(content);
  }
  rubric.digest = digest.text();
  return rubric;
}

}  // namespace avrhil
