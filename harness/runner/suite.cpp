#include "harness/runner/suite.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "harness/device/device_spec.hpp"
#include "harness/host/stall_watch.hpp"
#include "harness/host/worker_pool.hpp"
#include "harness/runner/needs.hpp"
#include "harness/runner/selection.hpp"
#include "harness/runner/suite_files.hpp"
#include "harness/script/yaml/yaml_file.hpp"

namespace avrhil {
namespace {

namespace fs = std::filesystem;

std::shared_ptr<const ScenarioFile> open_script(const fs::path& path, const BoardFile& board,
                                                const Discovery& discovery) {
  if (wokwi::has_yaml_extension(path)) {
    return wokwi::open_yaml_file(path, discovery.limits, discovery.wokwi);
  }
  std::shared_ptr<const ScenarioFile> file =
      open_lua_file(path, board.description, board.params, discovery.limits);
  if (file->scenarios().empty()) {
    throw InputError(path.string(),
                     "it declares no scenario; a module for require belongs in lib/ beside it");
  }
  return file;
}

std::string problem_in(const fs::path& script, const WorkerOutcome& outcome, const Limits& limits) {
  switch (outcome.kind) {
    case WorkerOutcome::Kind::died:
      return script.string() + ": the worker process that loaded it was " + outcome.text;
    case WorkerOutcome::Kind::stalled:
      return script.string() + ": " + stall_message(limits.stall_seconds);
    default:
      return outcome.text;
  }
}

// Loading a script runs its top level, which may never end. What ends in a worker ends here too.
void try_in_workers(const std::vector<fs::path>& scripts, const BoardFile& board,
                    const Discovery& discovery) {
  std::vector<std::string> problems(scripts.size());
  const auto work = [&](std::size_t script) {
    const StallWatch watch(discovery.limits.stall_seconds);
    open_script(scripts[script], board, discovery);
    return std::string();
  };
  const auto done = [&](std::size_t script, const WorkerOutcome& outcome) {
    problems[script] = problem_in(scripts[script], outcome, discovery.limits);
  };
  run_in_workers({scripts.size(), work, done}, discovery.jobs);

  std::string message;
  for (const std::string& problem : problems) {
    // A broken module is the problem of every script that requires it.
    if (message.find(problem) == std::string::npos) {
      message += (message.empty() ? "" : "\n") + problem;
    }
  }
  if (!message.empty()) {
    throw InputError(message);
  }
}

// Most scripts need no worker, as a small budget shows that they end.
std::vector<std::shared_ptr<const ScenarioFile>> open_scripts(const std::vector<fs::path>& scripts,
                                                              const BoardFile& board,
                                                              const Discovery& discovery) {
  std::vector<std::shared_ptr<const ScenarioFile>> files(scripts.size());
  std::vector<fs::path> doubtful;
  for (std::size_t index = 0; index < scripts.size(); ++index) {
    if (!wokwi::has_yaml_extension(scripts[index])) {
      files[index] =
          open_lua_file_if_brief(scripts[index], board.description, board.params, discovery.limits);
    }
    if (!files[index]) {
      doubtful.push_back(scripts[index]);
    }
  }
  try_in_workers(doubtful, board, discovery);
  for (std::size_t index = 0; index < scripts.size(); ++index) {
    if (!files[index]) {
      files[index] = open_script(scripts[index], board, discovery);
    }
  }
  return files;
}

// Wokwi runs one file at a time, so its projects often repeat a name.
void tell_yaml_names_apart(std::vector<Scenario>& scenarios) {
  std::map<std::string, int> uses;
  for (const Scenario& scenario : scenarios) {
    ++uses[scenario.name];
  }
  for (Scenario& scenario : scenarios) {
    if (uses[scenario.name] > 1 && wokwi::has_yaml_extension(scenario.file)) {
      scenario.name += " (" + scenario.file + ")";
    }
  }
}

void check_names_differ(const std::vector<Scenario>& scenarios) {
  std::map<std::string, const Scenario*> named;
  for (const Scenario& scenario : scenarios) {
    const Scenario& first = *named.emplace(scenario.name, &scenario).first->second;
    if (&first != &scenario) {
      throw InputError(fmt::format("{}:{}: two scenarios are named \"{}\"; the other is at {}:{}",
                                   scenario.file, scenario.line, scenario.name, first.file,
                                   first.line));
    }
  }
}

// The words that make a rerun find this script with this board.
std::vector<std::string> words_for(const fs::path& script, const SuiteFiles& files,
                                   const Discovery& discovery) {
  std::vector<std::string> words{(script.string().starts_with("-") ? "./" : "") + script.string()};
  if (!discovery.board && files.board.filename() != "board.toml" &&
      files.board.filename() != "diagram.json") {
    words.insert(words.end(), {"--board", files.board.string()});
  }
  return words;
}

// A file that any of the boards names as a device is no scenario file.
void drop_devices(SuiteFiles& files, const std::vector<fs::path>& devices,
                  const Discovery& discovery) {
  const std::vector<fs::path> found = files.scripts;
  std::erase_if(files.scripts, [&](const fs::path& script) {
    return std::any_of(devices.begin(), devices.end(), [&](const fs::path& device) {
      std::error_code ignored;
      return fs::equivalent(script, device, ignored);
    });
  });
  if (files.scripts.empty() && !found.empty() && !discovery.may_be_empty) {
    throw InputError(found.front().string(),
                     "this is a device of the board, and no scenario file is named with it");
  }
}

Suite load_suite(const SuiteFiles& files, BoardFile board, const Discovery& discovery) {
  Suite suite{files.name, files.folder, std::move(board)};
  const auto sources = open_scripts(files.scripts, suite.board, discovery);
  for (std::size_t index = 0; index < sources.size(); ++index) {
    const fs::path& script = files.scripts[index];
    std::vector<Scenario> scenarios = scenarios_of(sources[index], script.string());
    for (Scenario& scenario : scenarios) {
      const std::vector<std::string> flags = selecting_flags(scenario, scenarios);
      scenario.rerun_words = words_for(script, files, discovery);
      scenario.rerun_words.insert(scenario.rerun_words.end(), flags.begin(), flags.end());
    }
    suite.scenarios.insert(suite.scenarios.end(), scenarios.begin(), scenarios.end());
  }
  tell_yaml_names_apart(suite.scenarios);
  check_names_differ(suite.scenarios);
  return suite;
}

// Those of the suite's folder that the run did not name.
std::vector<Scenario> other_scenarios(const SuiteFiles& files, const BoardFile& board,
                                      Discovery discovery) {
  discovery.board = files.board;
  discovery.may_be_empty = true;
  const fs::path folder = files.folder.empty() ? "." : files.folder;
  SuiteFiles others = files;
  const std::vector<SuiteFiles> found = find_suite_files({folder.string()}, discovery);
  others.scripts = found.empty() ? std::vector<fs::path>{} : found.front().scripts;
  drop_devices(others, device_files(board.description), discovery);
  std::erase_if(others.scripts, [&](const fs::path& script) {
    return std::ranges::count(files.scripts, script.filename(),
                              [](const fs::path& own) { return own.filename(); }) > 0;
  });
  return load_suite(others, board, discovery).scenarios;
}

}  // namespace

void add_missing_params(const Params& others, Params& params) {
  for (const NamedParam& other : others) {
    if (std::ranges::none_of(params, [&](const auto& own) { return own.name == other.name; })) {
      params.push_back(other);
    }
  }
}

std::vector<Scenario> scenarios_of(const std::shared_ptr<const ScenarioFile>& source,
                                   const std::string& file) {
  std::vector<Scenario> scenarios;
  for (const ScenarioDeclaration& declared : source->scenarios()) {
    scenarios.push_back({.name = declared.name,
                         .file = file,
                         .line = declared.line,
                         .points = declared.points,
                         .tags = declared.tags,
                         .seed = declared.seed,
                         .skip = declared.skip,
                         .is_sweep = declared.bench.power_cuts,
                         .source = source,
                         .position = scenarios.size(),
                         .is_hidden = declared.is_hidden,
                         .hint = declared.hint,
                         .uses = declared.uses});
  }
  return scenarios;
}

std::vector<Suite> find_suites(const std::vector<std::string>& paths, const Discovery& discovery) {
  std::vector<SuiteFiles> found = find_suite_files(paths, discovery);
  std::vector<BoardFile> boards;
  std::vector<fs::path> devices;
  for (const SuiteFiles& files : found) {
    boards.push_back(read_board_file(files.board, discovery.limits));
    if (discovery.params) {
      add_missing_params(read_board_file(*discovery.params, discovery.limits).params,
                         boards.back().params);
    }
    const std::vector<fs::path> own = device_files(boards.back().description);
    devices.insert(devices.end(), own.begin(), own.end());
  }
  std::vector<Suite> suites;
  for (std::size_t index = 0; index < found.size(); ++index) {
    drop_devices(found[index], devices, discovery);
    if (!found[index].scripts.empty()) {
      Suite& suite =
          suites.emplace_back(load_suite(found[index], std::move(boards[index]), discovery));
      resolve_needs(suite.scenarios,
                    [&] { return other_scenarios(found[index], suite.board, discovery); });
    }
  }
  return suites;
}

}  // namespace avrhil
