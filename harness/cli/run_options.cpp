#include "harness/cli/run_options.hpp"

#include "harness/cli/shared_options.hpp"
#include "harness/cli/source_options.hpp"

namespace avrhil {
namespace {

// Every JSON reader holds a whole number up to here exactly.
constexpr std::uint64_t largest_seed = (1ULL << 53) - 1;
constexpr std::uint64_t most_seeds = 1'000'000;

void append(std::vector<Option>& options, const std::string& group, std::vector<Option> more) {
  for (Option& option : more) {
    option.group = option.group.empty() ? group : option.group;
    options.push_back(std::move(option));
  }
}

// The flags that change what becomes of a scenario.
std::vector<std::string> rerun_flags(const Arguments& arguments) {
  std::vector<std::string> names{"--firmware", "--board", "--params", "--libraries",
                                 "--build-flags"};
  for (const Option& limit : limit_options()) {
    names.push_back(limit.name);
  }
  std::vector<std::string> words;
  for (const std::string& name : names) {
    for (const std::string& value : arguments.texts(name)) {
      words.insert(words.end(), {name, value});
    }
  }
  for (const char* name : {"--no-fast-forward", "--no-translate", "--no-sandbox"}) {
    if (arguments.has(name)) {
      words.emplace_back(name);
    }
  }
  return words;
}

}  // namespace

std::vector<Option> run_options() {
  std::vector<Option> options{
      {.name = "PATH",
       .help = "Scenario files, suites, folders of suites, or a shipped suite such as demo:simon "
               "(default: this folder)",
       .repeats = true}};
  append(
      options, "What to run",
      {{"--firmware", "FILE", "Run this image or source instead of the board file's"},
       {"--board", "FILE", "Use this board file instead of each suite's own"},
       {"--params", "FILE", "Take the params that the board lacks from this board file"},
       {.name = "--filter",
        .value = "TEXT",
        .help = "Only scenarios with TEXT in their name, in any letter case",
        .repeats = true},
       {.name = "--name",
        .value = "NAME",
        .help = "Only the scenario of exactly this name",
        .repeats = true},
       {.name = "--tag", .value = "TAG", .help = "Only scenarios with this tag", .repeats = true},
       {"--list", "", "List the chosen scenarios, and run nothing"}});
  append(options, "How to run it",
         {{"--seed", "N", "Seed of all noise and of math.random (default: 1)"},
          {"--seeds", "N", "Run each scenario with N seeds in a row (default: 1)"},
          jobs_option(),
          shard_option(),
          {"--power-cut", "CUT", "Try only this cut of a power-cut sweep, such as 3:during"},
          no_fast_forward_option(),
          no_translate_option(),
          {"--watch", "", "Run again whenever the firmware, the board or a script changes"},
          {.name = "--quiet",
           .help = "Print only failures, warnings and the summary",
           .letter = 'q'}});
  append(options, "How to run it", verdict_options());
  for (const RunFeature& feature : all_run_features()) {
    append(options, "How to run it", feature.options);
  }
  append(options, "", source_options());
  append(options, "Limits", limit_options());
  return options;
}

void fill_run_plan(const Arguments& arguments, RunPlan& plan) {
  plan.paths = read_paths(arguments);
  if (const auto firmware = arguments.text("--firmware")) {
    plan.firmware = {*firmware, ""};
  }
  plan.build = read_build_options(arguments);
  plan.is_quiet = arguments.has("--quiet");

  RunOptions& options = plan.options;
  options.seeds = arguments.number("--seeds", 1, most_seeds).value_or(1);
  options.first_seed = arguments.number("--seed", 0, largest_seed + 1 - options.seeds).value_or(1);
  options.jobs = read_jobs(arguments);
  options.shard = read_shard(arguments);
  options.fast_forward = !arguments.has("--no-fast-forward");
  options.translate = !arguments.has("--no-translate");
  options.limits = read_limits(arguments);
  options.power_cut = arguments.text("--power-cut");
  read_verdict_options(arguments, options);
  options.rerun_flags = rerun_flags(arguments);
  plan.discovery = {arguments.text("--board"), options.limits, options.jobs};
  plan.discovery.params = arguments.text("--params");

  for (const RunFeature& feature : all_run_features()) {
    feature.apply(arguments, plan);
  }
}

std::vector<std::string> read_paths(const Arguments& arguments) {
  return arguments.has("PATH") ? arguments.texts("PATH") : std::vector<std::string>{"."};
}

Selection read_selection(const Arguments& arguments) {
  return {arguments.texts("--filter"), arguments.texts("--name"), arguments.texts("--tag")};
}

}  // namespace avrhil
