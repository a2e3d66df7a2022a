// The flags of Wokwi's own command line, for `avrhil run`.
#include <algorithm>
#include <array>

#include "harness/bench/bench.hpp"
#include "harness/bench/units.hpp"
#include "harness/cli/run_feature.hpp"
#include "harness/config/wokwi/project.hpp"
#include "harness/document/value.hpp"
#include "harness/runner/suite_files.hpp"
#include "harness/script/yaml/yaml_file.hpp"

namespace avrhil {
namespace {

namespace fs = std::filesystem;

// Those that change how a scenario is judged, which only Wokwi's scenarios heed.
constexpr std::array judging_flags{"--timeout",        "--timeout-exit-code", "--expect-text",
                                   "--fail-text",      "--screenshot-part",   "--screenshot-time",
                                   "--screenshot-file"};

std::optional<Duration> read_time(const Arguments& arguments, const std::string& flag) {
  const std::optional<std::string> text = arguments.text(flag);
  if (!text) {
    return std::nullopt;
  }
  try {
    const std::optional<double> milliseconds = document::to_number(*text);
    return milliseconds ? from_milliseconds(*milliseconds) : parse_duration(*text);
  } catch (const InputError& error) {
    throw InputError(flag, error.what());
  }
}

std::optional<std::string> read_line_text(const Arguments& arguments, const std::string& flag) {
  std::optional<std::string> text = arguments.text(flag);
  if (text && text->find('\n') != std::string::npos) {
    throw InputError(flag + " looks within one line, so its text cannot hold a line break");
  }
  // Wokwi's GitHub action passes these flags empty when they are not wanted.
  return text && !text->empty() ? text : std::nullopt;
}

std::string screenshot_file(const Arguments& arguments) {
  return arguments.text("--screenshot-file").value_or("screenshot.png");
}

void read_screenshot(const Arguments& arguments, wokwi::RunSettings& settings) {
  const std::optional<std::string> part = arguments.text("--screenshot-part");
  const std::optional<Duration> at = read_time(arguments, "--screenshot-time");
  if (!part && !at && !arguments.has("--screenshot-file")) {
    return;
  }
  if (!part || !at) {
    throw InputError("a screenshot needs both --screenshot-part and --screenshot-time");
  }
  if (settings.timeout && *at > *settings.timeout) {
    throw InputError("--screenshot-time is after the timeout; --timeout MS allows more");
  }
  settings.screenshot = {*part, *at, output_path(screenshot_file(arguments))};
}

wokwi::RunSettings read_settings(const Arguments& arguments) {
  wokwi::RunSettings settings{.expect_text = read_line_text(arguments, "--expect-text"),
                              .fail_text = read_line_text(arguments, "--fail-text")};
  if (const std::optional<Duration> timeout = read_time(arguments, "--timeout")) {
    settings.timeout = *timeout > Duration::zero() ? timeout : std::nullopt;
  }
  settings.runs_to_timeout = arguments.number("--timeout-exit-code", 0, 255) == 0U;
  if (settings.runs_to_timeout && (settings.expect_text || arguments.has("--scenario"))) {
    throw InputError(
        "with --timeout-exit-code 0, text that never came would pass; leave the flag out");
  }
  if (settings.runs_to_timeout && !settings.timeout) {
    throw InputError("with --timeout 0 and --timeout-exit-code 0 the run would never end");
  }
  read_screenshot(arguments, settings);
  return settings;
}

fs::path project_folder(const RunPlan& plan, const std::string& flag) {
  std::error_code ignored;
  if (plan.paths.size() != 1 || !fs::is_directory(plan.paths.front(), ignored)) {
    throw InputError(flag + " is relative to the project, so give one project folder with it");
  }
  return plan.paths.front();
}

void choose_files(const Arguments& arguments, RunPlan& plan) {
  for (const auto& [flag, ours] :
       {std::pair{"--elf", "--firmware"}, {"--diagram-file", "--board"}}) {
    if (arguments.has(flag) && arguments.has(ours)) {
      throw InputError(std::string("give ") + flag + " or " + ours + ", not both");
    }
  }
  std::vector<std::string>& rerun = plan.options.rerun_flags;
  if (const auto elf = arguments.text("--elf")) {
    plan.firmware = {*elf, ""};
    rerun.insert(rerun.end(), {"--firmware", *elf});
  }
  const std::optional<std::string> diagram = arguments.text("--diagram-file");
  const std::optional<std::string> scenario = arguments.text("--scenario");
  if (!diagram && !scenario) {
    return;
  }
  const fs::path folder = project_folder(plan, diagram ? "--diagram-file" : "--scenario");
  if (!plan.discovery.board) {
    plan.discovery.board = (folder / diagram.value_or("diagram.json")).lexically_normal();
    rerun.insert(rerun.end(), {"--board", plan.discovery.board->string()});
  }
  // The project's firmware holds, wherever its diagram lies.
  if (std::error_code ignored;
      diagram && !plan.firmware && fs::exists(folder / "wokwi.toml", ignored)) {
    plan.firmware = wokwi::read_firmware(folder / "wokwi.toml", plan.options.limits);
    rerun.insert(rerun.end(), {"--firmware", plan.firmware->name});
  }
  if (scenario) {
    plan.paths = {(folder / *scenario).lexically_normal().string()};
  }
}

std::vector<std::string> given_judging_flags(const Arguments& arguments) {
  std::vector<std::string> words;
  for (const std::string flag : judging_flags) {
    if (const auto value = arguments.text(flag)) {
      words.insert(words.end(), {flag, *value});
    }
  }
  return words;
}

Suite suite_without_steps(const fs::path& path, const RunPlan& plan) {
  std::error_code ignored;
  const fs::path diagram = (path / "diagram.json").lexically_normal();
  const fs::path own_board = fs::exists(diagram, ignored) ? diagram : path;
  Suite suite{.board =
                  read_board_file(plan.discovery.board.value_or(own_board), plan.options.limits)};
  suite.folder = fs::is_directory(path, ignored) ? path : suite.board.path.parent_path() / ".";
  suite.name = fs::canonical(suite.folder, ignored).filename().string();
  suite.scenarios =
      scenarios_of(wokwi::open_without_steps(plan.options.limits, plan.discovery.wokwi),
                   suite.board.path.string());
  suite.scenarios.front().rerun_words = {path.string()};
  return suite;
}

// They run as they would without the flags, but for a timeout that gives them longer.
Suite written_suite(const SuiteFiles& files, const Arguments& arguments, const RunPlan& plan) {
  Discovery discovery{files.board, plan.discovery.limits, plan.discovery.jobs};
  const std::optional<Duration> timeout = plan.discovery.wokwi.timeout;
  const bool is_longer = !timeout || timeout > discovery.wokwi.timeout;
  if (is_longer) {
    discovery.wokwi.timeout = timeout;
  }
  Suite suite = find_suites({files.scripts.begin(), files.scripts.end()}, discovery).at(0);
  suite.name = files.name;
  for (Scenario& scenario : suite.scenarios) {
    std::vector<std::string>& flags = scenario.rerun_flags;
    if (!plan.discovery.board) {
      flags = {"--board", files.board.string()};
    }
    if (is_longer && wokwi::has_yaml_extension(scenario.file)) {
      flags.insert(flags.end(), {"--timeout", arguments.texts("--timeout").back()});
    }
  }
  return suite;
}

// A pass must not seem to cover scenarios that never ran, so those of the paths run too. Only a
// Wokwi project's YAML is left out, as it is by Wokwi.
std::vector<Suite> suites_with_flags_test(const Arguments& arguments, const RunPlan& plan,
                                          std::vector<std::string>& left_out) {
  Discovery discovery = plan.discovery;
  discovery.may_be_empty = true;
  std::vector<Suite> written;
  for (SuiteFiles& files : find_suite_files(plan.paths, discovery)) {
    std::erase_if(files.scripts, [&](const fs::path& script) {
      const bool is_wokwis = wokwi::is_board_file(files.board) && wokwi::has_yaml_extension(script);
      if (is_wokwis) {
        left_out.push_back(script.string());
      }
      return is_wokwis;
    });
    if (!files.scripts.empty()) {
      written.push_back(written_suite(files, arguments, plan));
    }
  }
  std::vector<Suite> suites;
  for (const std::string& path : plan.paths) {
    Scenario& test = suites.emplace_back(suite_without_steps(path, plan)).scenarios.front();
    test.rerun_flags = given_judging_flags(arguments);
    if (!written.empty()) {
      test.rerun_flags.insert(test.rerun_flags.end(), {"--name", test.name});
    }
  }
  std::move(written.begin(), written.end(), std::back_inserter(suites));
  return suites;
}

void add_flags_test(const Arguments& arguments, RunPlan& plan) {
  const auto left_out = std::make_shared<std::vector<std::string>>();
  plan.find = [arguments, left_out](const RunPlan& whole) {
    return suites_with_flags_test(arguments, whole, *left_out);
  };
  if (arguments.has("--filter")) {
    return;
  }
  plan.options.observers.push_back({.started = [left_out](Bench& bench, const Result& result) {
    if (!left_out->empty() && !is_script(result.file)) {
      bench.board().diagnostics().warn(
          "as in Wokwi, these flags replace the project's scenarios, so this test says nothing "
          "of " +
          list_choices(*left_out) + "; run those without the flags, or each with --scenario FILE");
    }
  }});
}

void refuse_unheeded(const std::vector<Suite>& suites, const std::string& flag) {
  for (const Suite& suite : suites) {
    for (const Scenario& scenario : suite.scenarios) {
      if (lower_case(fs::path(scenario.file).extension().string()) == ".lua") {
        throw InputError(scenario.file, flag +
                                            " is for Wokwi's scenarios, and a Lua one would "
                                            "ignore it; name one with --scenario FILE");
      }
    }
  }
}

// A project with no scenario still runs for the sake of its log, its waveforms or a screenshot.
bool only_writes_files(const Arguments& arguments, const RunPlan& plan) {
  const auto is_project = [&](const std::string& path) {
    return wokwi::is_board_file(
        plan.discovery.board.value_or(find_board_file(path).value_or(path)));
  };
  Discovery discovery = plan.discovery;
  discovery.may_be_empty = true;
  return (discovery.wokwi.screenshot || arguments.has("--vcd-file") ||
          !arguments.text("--serial-log-file").value_or("").empty()) &&
         std::ranges::all_of(plan.paths, is_project) &&
         find_suite_files(plan.paths, discovery).empty();
}

void apply(const Arguments& arguments, RunPlan& plan) {
  plan.discovery.wokwi = read_settings(arguments);
  choose_files(arguments, plan);
  if (plan.discovery.wokwi.screenshot) {
    plan.claim_output(plan.discovery.wokwi.screenshot->file);
  }
  // As in Wokwi, these flags are a test of their own unless a scenario is named.
  const wokwi::RunSettings& settings = plan.discovery.wokwi;
  plan.flags_are_a_test = (settings.expect_text || settings.fail_text || settings.runs_to_timeout ||
                           only_writes_files(arguments, plan)) &&
                          std::none_of(plan.paths.begin(), plan.paths.end(), is_script);
  if (plan.flags_are_a_test) {
    add_flags_test(arguments, plan);
  } else if (const std::vector<std::string> words = given_judging_flags(arguments);
             !words.empty()) {
    plan.options.rerun_flags.insert(plan.options.rerun_flags.end(), words.begin(), words.end());
    plan.before.emplace_back(
        [flag = words.front()](const auto& suites) { refuse_unheeded(suites, flag); });
  }
}

void outdate_wokwi_files(const Arguments& arguments, StaleOutputs& stale) {
  if (arguments.has("--screenshot-part") || arguments.has("--screenshot-file")) {
    stale.remove({screenshot_file(arguments)});
  }
}

RunFeature wokwi_flags() {
  std::vector<Option> options{
      {"--scenario", "FILE", "Run only this YAML scenario, relative to the project"},
      {"--diagram-file", "FILE", "Use this diagram, relative to the project"},
      {"--elf", "FILE", "Run this image instead of wokwi.toml's, which is then not needed"},
      {"--timeout", "MS", "Fail at this simulated time; 0 for never (default: 30000)"},
      {"--timeout-exit-code", "N",
       "If this is 0, a run that waits for nothing passes at the timeout"},
      {"--expect-text", "TEXT", "Wait for a line of serial output that holds TEXT"},
      {"--fail-text", "TEXT", "Fail at a line of serial output that holds TEXT"},
      {"--screenshot-part", "ID", "Save a picture of this display"},
      {"--screenshot-time", "MS", "The simulated time of that picture"},
      {"--screenshot-file", "FILE", "Where that picture goes (default: screenshot.png)"}};
  for (Option& option : options) {
    option.group = "Wokwi projects";
  }
  return {.options = std::move(options), .apply = apply, .outdate = outdate_wokwi_files};
}

const AddRunFeature wokwi_flags_added(70, wokwi_flags);

}  // namespace
}  // namespace avrhil
