// avrhil test: runs a firmware's own unit tests on the simulated chip.
#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "harness/cli/firmware.hpp"
#include "harness/cli/run_feature.hpp"
#include "harness/cli/shared_options.hpp"
#include "harness/cli/source_options.hpp"
#include "harness/compile/firmware.hpp"
#include "harness/compile/target.hpp"
#include "harness/report/console.hpp"
#include "harness/support/escape.hpp"
#include "harness/unit/unit_run.hpp"
#include "simulator/board/boards.hpp"

namespace avrhil {
namespace {

constexpr std::uint64_t usual_timeout_ms = 30'000;
constexpr std::uint64_t longest_timeout_ms = 1'000'000'000;
constexpr std::uint64_t slowest_clock = 1'000;
constexpr std::uint64_t fastest_clock = 100'000'000;

std::vector<RunFeature> report_features() {
  const std::set<std::string> wanted{"--json", "--coverage", "--profile"};
  std::vector<RunFeature> features = all_run_features();
  std::erase_if(features, [&](const RunFeature& feature) {
    return feature.options.empty() || !wanted.contains(feature.options.front().name);
  });
  return features;
}

// PlatformIO writes a frequency as "16000000L".
std::optional<Hertz> read_frequency(const Arguments& arguments) {
  std::optional<std::string> text = arguments.text("--frequency");
  if (!text) {
    return std::nullopt;
  }
  text->resize(text->find_last_not_of("UL") + 1);
  const Arguments digits({{"--frequency", {*text}}});
  return static_cast<Hertz>(digits.number("--frequency", slowest_clock, fastest_clock).value_or(0));
}

BoardFile choose_board(const Arguments& arguments, const std::filesystem::path& firmware,
                       const Limits& limits) {
  const int ways = arguments.has("--board") + arguments.has("--target") + arguments.has("--mcu");
  if (ways > 1 || (arguments.has("--board") && arguments.has("--frequency"))) {
    throw InputError(
        "--target, --mcu with --frequency, and --board each say what to run on; give "
        "one of them");
  }
  if (const auto path = arguments.text("--board")) {
    return read_board_file(*path, limits);
  }
  BuildTarget target{arguments.text(arguments.has("--mcu") ? "--mcu" : "--target"),
                     read_frequency(arguments)};
  if (!target.name && !is_source(firmware)) {
    const std::string mcu = read_image(firmware, limits).mcu;
    if (!mcu.empty() && mcu != default_pinout().mcu) {
      target = {mcu, target.clock.value_or(default_pinout().clock)};
    }
  }
  return {.description = board_of(target)};
}

std::string rerun_command(const Arguments& arguments, std::vector<Option> options) {
  std::erase_if(options, [](const Option& option) {
    return option.is_positional() || option.group == "Reports";
  });
  return "avrhil test " + shell_word(arguments.texts("FIRMWARE").front()) +
         flags_as_given(arguments, options);
}

std::vector<Option> test_options() {
  std::vector<Option> options{
      {.name = "FIRMWARE", .help = "An image or a source that runs tests", .is_required = true},
      {.name = "--target",
       .value = "NAME",
       .help = "A board or a chip (default: uno, or the chip that an ELF file names)",
       .choices = board_names()},
      {.name = "--mcu", .value = "CHIP", .help = "The chip, such as atmega328p", .letter = 'm'},
      {.name = "--frequency", .value = "HZ", .help = "Its clock", .letter = 'f'},
      {"--board", "FILE", "Run on this board, for tests that need its parts"},
      {"--timeout", "MS", "Simulated milliseconds for all the tests (default: 30000)"},
      no_fast_forward_option(),
      no_translate_option(),
      {.name = "--quiet", .help = "Print only failures, warnings and the summary", .letter = 'q'}};
  const auto append = [&](const std::vector<Option>& more) {
    options.insert(options.end(), more.begin(), more.end());
  };
  append(verdict_options());
  for (const RunFeature& feature : report_features()) {
    append(feature.options);
  }
  append(source_options());
  append(limit_options());
  return options;
}

int test(const Arguments& arguments) {
  const std::string firmware = arguments.texts("FIRMWARE").front();
  RunPlan plan;
  plan.build = read_build_options(arguments);
  plan.is_quiet = arguments.has("--quiet");
  plan.options.limits = plan.build.limits;
  plan.options.fast_forward = !arguments.has("--no-fast-forward");
  plan.options.translate = !arguments.has("--no-translate");
  plan.options.in_this_process = true;
  read_verdict_options(arguments, plan.options);
  for (const RunFeature& feature : report_features()) {
    feature.apply(arguments, plan);
  }
  outdate_outputs(report_features(), arguments, {firmware});
  const Duration timeout = std::chrono::milliseconds(
      arguments.number("--timeout", 1, longest_timeout_ms)
          .value_or(std::min(usual_timeout_ms, 1000 * plan.options.limits.simulated_seconds)));
  check_timeout(timeout, plan.options.limits);

  const auto unit_run = std::make_shared<unit::UnitRun>(timeout, [&](const std::string& line) {
    if (!plan.is_quiet) {
      fmt::print("{}\n", without_ci_commands(printable(line)));
    }
  });
  const FirmwareReference reference{firmware, ""};
  std::vector<Suite> suites(1);
  Suite& suite = suites.front();
  const std::filesystem::path whole_path = std::filesystem::weakly_canonical(reference.path());
  suite.name = whole_path.stem().string();
  suite.board = choose_board(arguments, reference.path(), plan.options.limits);
  suite.image = load_image(reference, suite.board.description, plan.build);
  suite.scenarios = scenarios_of(unit_run, firmware);
  for (const auto& step : plan.before) {
    step(suites);
  }
  RunResults run = run_suites(suites, plan.options);
  run.scenarios = unit_run->results(run.scenarios.at(0));
  run.total = run.scenarios.size();

  fmt::print("{}", plan.is_quiet ? "" : "\n");
  ConsoleReport console(stdout, {plan.is_quiet, false});
  for (Result& result : run.scenarios) {
    result.rerun = result.is_bad() ? rerun_command(arguments, test_options()) : "";
    console.show_result(result);
  }
  console.show_summary(run);
  if (tally(run.scenarios).skipped < run.total) {
    return plan.finish(run);
  }
  // Unlike scenarios that are all skipped, these have been seen, and their runner says OK.
  for (const auto& step : plan.after) {
    step(run);
  }
  fmt::print(stderr, "avrhil: note: every test is ignored, so nothing was tested\n");
  return exit_passed;
}

Command test_command() {
  return {.name = "test",
          .summary = "Run a firmware's own unit tests on the simulated chip",
          .description =
              "The tests may use Unity, AUnit or ArduinoUnit, and need no board file. It prints "
              "their serial output, and gives a result for each test.",
          .options = test_options(),
          .examples = {{"avrhil test tests/MotorTest --junit results.xml",
                        "Build a sketch of tests, and run it on an Uno."},
                       {"avrhil test -m atmega2560 -f 16000000 firmware.elf",
                        "Run an image that another tool has built."}},
          .run = test,
          .on_error = [](const Arguments& arguments, const std::exception& error) {
            put_error_in_outputs(report_features(), arguments, error, StaleOutputs::Reach::all,
                                 arguments.texts("FIRMWARE"));
          }};
}

const AddCommand test_added(15, test_command);

}  // namespace
}  // namespace avrhil
