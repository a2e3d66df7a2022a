// The flags of Wokwi's own command line, for `avrhil run`.
#include <algorithm>
#include <array>

#include "harness/bench/units.hpp"
#include "harness/cli/run_feature.hpp"
#include "harness/config/wokwi/project.hpp"
#include "harness/document/value.hpp"
#include "harness/script/yaml/yaml_file.hpp"
#include "harness/support/output_file.hpp"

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
  settings.screenshot = {*part, *at,
                         arguments.text("--screenshot-file").value_or("screenshot.png")};
  check_writable(settings.screenshot->file);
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

std::vector<Suite> suites_without_steps(const RunPlan& plan) {
  std::vector<Suite> suites;
  for (const fs::path path : plan.paths) {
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
    suites.push_back(std::move(suite));
  }
  return suites;
}

// As in Wokwi, these flags are a test of their own unless a scenario is named.
void choose_scenarios(RunPlan& plan) {
  const wokwi::RunSettings& settings = plan.discovery.wokwi;
  const bool names_files = std::any_of(plan.paths.begin(), plan.paths.end(), [](const auto& path) {
    return wokwi::has_yaml_extension(path) || fs::path(path).extension() == ".lua";
  });
  if (!names_files && (settings.expect_text || settings.fail_text || settings.runs_to_timeout)) {
    plan.find = suites_without_steps;
  }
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

void apply(const Arguments& arguments, RunPlan& plan) {
  plan.discovery.wokwi = read_settings(arguments);
  choose_files(arguments, plan);
  choose_scenarios(plan);
  for (const std::string flag : judging_flags) {
    if (const auto value = arguments.text(flag)) {
      plan.options.rerun_flags.insert(plan.options.rerun_flags.end(), {flag, *value});
      plan.before.emplace_back([flag](const auto& suites) { refuse_unheeded(suites, flag); });
    }
  }
}

RunFeature wokwi_flags() {
  std::vector<Option> options{
      {"--scenario", "FILE", "Run only this YAML scenario, relative to the project"},
      {"--diagram-file", "FILE", "Use this diagram, relative to the project"},
      {"--elf", "FILE", "Run this image instead of wokwi.toml's, which is then not needed"},
      {"--timeout", "MS", "Fail at this simulated time; 0 for never (default: 30000)"},
      {"--timeout-exit-code", "N", "With 0, a run with nothing to wait for passes at the timeout"},
      {"--expect-text", "TEXT", "Wait for a line of serial output that holds TEXT"},
      {"--fail-text", "TEXT", "Fail at a line of serial output that holds TEXT"},
      {"--screenshot-part", "ID", "Save a picture of this display"},
      {"--screenshot-time", "MS", "The simulated time of that picture"},
      {"--screenshot-file", "FILE", "Where that picture goes (default: screenshot.png)"}};
  for (Option& option : options) {
    option.group = "Wokwi projects";
  }
  return {std::move(options), apply};
}

const AddRunFeature added(70, wokwi_flags);

}  // namespace
}  // namespace avrhil
