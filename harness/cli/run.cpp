// avrhil run: finds scenarios, runs them and reports.
#include <fmt/core.h>

#include <utility>

#include "harness/bench/power_cut.hpp"
#include "harness/cli/firmware.hpp"
#include "harness/cli/github_job.hpp"
#include "harness/cli/run_options.hpp"
#include "harness/compile/firmware.hpp"
#include "harness/device/device_spec.hpp"
#include "harness/host/output_file.hpp"
#include "harness/host/standard_streams.hpp"
#include "harness/report/console.hpp"
#include "harness/result/result_json.hpp"
#include "harness/runner/trial.hpp"
#include "harness/support/escape.hpp"
#include "harness/support/file_watch.hpp"
#include "harness/support/leave_to_exit.hpp"
#include "harness/support/version.hpp"
#include "simulator/support/error.hpp"

namespace avrhil {
namespace {

namespace fs = std::filesystem;

// Files of results stay as they are, but a reader of `--json -` is owed a document.
void list_scenarios(const std::vector<Suite>& suites, const RunPlan& plan, bool as_json) {
  RunResults listed{.version = version(), .run_id = "list"};
  const Scenario* latest = nullptr;
  for (const Trial& trial : plan_trials(suites, plan.options)) {
    const Scenario& scenario = *trial.scenario;
    if (std::exchange(latest, &scenario) == &scenario) {
      continue;
    }
    std::string line = fmt::format("{} › {}   {}:{}", trial.suite->name, scenario.name,
                                   scenario.file, scenario.line);
    line += scenario.tags.empty() ? "" : "   [" + list_choices(scenario.tags) + "]";
    line += scenario.skip ? "   skipped: " + *scenario.skip : "";
    fmt::print("{}\n", printable_line(line));

    Result& result = listed.scenarios.emplace_back(blank_result(trial));
    result.status = Status::skipped;
    result.message = scenario.skip.value_or("it was only listed");
    result.index = listed.total++;
  }
  if (as_json) {
    write_file(output_path("-"), results_to_json(std::move(listed)));
  }
}

// Else the flag would be passed over, and a green run would seem to say that the cut is survived.
void check_power_cut(const std::string& cut, const std::vector<Suite>& suites) {
  PowerCut::parse(cut);
  for (const Suite& suite : suites) {
    for (const Scenario& scenario : suite.scenarios) {
      if (scenario.is_sweep) {
        return;
      }
    }
  }
  throw InputError("--power-cut needs a scenario with power_cuts = true, and none is chosen");
}

void watch_scripts(const fs::path& path, FileWatch& watch) {
  const std::set<std::string> scripts{".lua", ".toml", ".yaml", ".yml"};
  std::error_code ignored;
  const bool is_folder = fs::is_directory(path, ignored);
  const fs::path folder = is_folder ? path : path.parent_path();
  if (is_folder || path.extension() == ".toml") {
    watch.add_folder(folder, scripts);
  } else {
    watch.add_file(path);
    watch.add_folder(folder / "lib", scripts);
  }
  for (const char* board : {"board.toml", "wokwi.toml", "diagram.json"}) {
    watch.add_file(folder / board);
  }
}

// A sketch's other files lie beside it.
void watch_firmware(const fs::path& path, FileWatch& watch) {
  std::error_code ignored;
  const bool is_folder = fs::is_directory(path, ignored);
  const std::set<std::string> sources{".ino", ".pde", ".c",   ".cc",  ".cpp", ".h",
                                      ".hpp", ".S",   ".asm", ".inc", ".ini"};
  if (is_folder || sources.contains(path.extension().string())) {
    watch.add_folder(is_folder ? path : path.parent_path(), sources);
  } else {
    watch.add_file(path);
  }
}

void load_images(std::vector<Suite>& suites, RunPlan& plan, FileWatch* watch) {
  bool has_built = false;
  for (Suite& suite : suites) {
    const FirmwareReference firmware = choose_firmware(suite.board, plan.firmware);
    if (watch != nullptr) {
      watch->add_file(suite.board.path);
      for (const std::filesystem::path& file : device_files(suite.board.description)) {
        watch->add_file(file);
      }
      watch_firmware(firmware.path(), *watch);
    }
    suite.image = load_image(firmware, suite.board.description, plan.build);
    has_built = has_built || is_source(firmware.path());
  }
  // Whichever flag asked for it, such a build is another image.
  if (has_built && plan.build.debug) {
    plan.options.rerun_flags.emplace_back("--debug");
  }
}

int run_plan(RunPlan& plan, const Arguments& arguments, FileWatch* watch) {
  if (!arguments.has("--list")) {
    outdate_outputs(all_run_features(), arguments);
  }
  std::vector<Suite> suites = plan.find(plan);
  select_scenarios(suites, read_selection(arguments));
  if (arguments.has("--list")) {
    list_scenarios(suites, plan,
                   is_standard_output(output_path(arguments.text("--json").value_or(""))));
    return exit_passed;
  }
  for (const auto& step : plan.chosen) {
    step(suites);
  }
  if (plan.options.power_cut) {
    check_power_cut(*plan.options.power_cut, suites);
  }
  load_images(suites, plan, watch);
  for (const auto& step : plan.before) {
    step(suites);
  }

  ConsoleReport console(stdout,
                        {plan.is_quiet, plan.shows_progress && !plan.options.in_this_process});
  plan.options.observers.push_back(
      {.received = [&](const Result& result) { console.show_result(result); },
       .progressed = [&](std::size_t done,
                         std::size_t total) { console.show_progress(done, total); }});
  const RunResults run = run_suites(suites, plan.options);
  console.show_summary(run);
  const int status = plan.finish(run);
  if (exit_status(run) == exit_not_judged && tally(run.scenarios).errors == 0) {
    const InputError error("nothing was judged: every chosen scenario is skipped");
    print_error(error);
    tell_github(error);
  }
  if (plan.options.ends_the_program) {
    leave_to_exit(std::move(suites));
  }
  return status;
}

void report_error(const Arguments& arguments, const std::exception& error) {
  if (!arguments.has("--list")) {
    put_error_in_outputs(all_run_features(), arguments, error, StaleOutputs::Reach::all);
  }
}

// Bad flags end it, since no change to a file can mend them. Bad files do not.
[[noreturn]] void run_on_changes(const Arguments& arguments) {
  while (true) {
    RunPlan plan;
    fill_run_plan(arguments, plan);
    FileWatch watch;
    for (const std::string& path : plan.paths) {
      watch_scripts(path, watch);
    }
    if (plan.discovery.board) {
      watch.add_file(*plan.discovery.board);
    }
    try {
      run_plan(plan, arguments, &watch);
    } catch (const InputError& error) {
      report_error(arguments, error);
      print_error(error);
    }
    fmt::print("\nWatching for changes. Ctrl-C ends.\n");
    check_standard_streams();
    fmt::print("\n{} changed.\n\n", printable_line(watch.wait_for_change().string()));
  }
}

int run(const Arguments& arguments) {
  if (arguments.has("--watch")) {
    run_on_changes(arguments);
  }
  RunPlan plan;
  fill_run_plan(arguments, plan);
  plan.options.ends_the_program = true;
  return run_plan(plan, arguments, nullptr);
}

Command run_command() {
  return {
      .name = "run",
      .summary = "Run scenarios against firmware",
      .description =
          "A suite is a folder with a board.toml and Lua scenarios. Each scenario runs on a "
          "freshly powered board, in simulated time, so a seed always gives the same result.",
      .options = run_options(),
      .examples = {{"avrhil run demo:simon", "Run the scenarios of a game that comes with avrhil."},
                   {"avrhil run tests --firmware build/game.elf --junit results.xml",
                    "Check your own firmware in CI."},
                   {"avrhil run tests --filter joker --seeds 50",
                    "Look for a failure that depends on chance."}},
      .run = run,
      .on_error = report_error};
}

const AddCommand run_added(10, run_command);

}  // namespace
}  // namespace avrhil
