// avrhil mutate: does the suite notice when the firmware is broken?
#include <fmt/core.h>

#include <algorithm>

#include "harness/cli/command.hpp"
#include "harness/cli/firmware.hpp"
#include "harness/cli/shared_options.hpp"
#include "harness/cli/source_options.hpp"
#include "harness/compile/file_names.hpp"
#include "harness/compile/firmware.hpp"
#include "harness/document/value.hpp"
#include "harness/host/output_file.hpp"
#include "harness/host/terminal.hpp"
#include "harness/mutate/mutation_run.hpp"
#include "harness/report/console.hpp"
#include "harness/support/escape.hpp"
#include "harness/support/lines.hpp"

namespace avrhil {
namespace {

using Fate = Mutant::Fate;

constexpr std::uint64_t usual_mutants = 150;
constexpr std::uint64_t most_mutants = 100'000;
constexpr std::uint64_t most_mutant_seeds = 10'000;

double read_share(const Arguments& arguments) {
  const std::string text = arguments.text("--min-caught").value_or("0");
  const std::optional<double> share = document::to_number(text);
  if (!share || *share < 0 || *share > 1) {
    throw InputError(fmt::format("--min-caught takes a share from 0 to 1, such as 0.8, not \"{}\"",
                                 printable_line(text)));
  }
  return *share;
}

Suite read_suite(const Arguments& arguments, const RunOptions& options) {
  const std::string& path = arguments.texts("SUITE").front();
  std::vector<Suite> suites =
      find_suites({path}, {arguments.text("--board"), options.limits, options.jobs});
  if (suites.size() != 1) {
    throw InputError(path, "this holds several suites; name the one that is to be tried");
  }
  return std::move(suites.front());
}

// Each keeps its path from the working folder, which is how the parts of a project include each
// other.
SourceTree read_together(std::vector<std::string> paths, const std::filesystem::path& program,
                         const Limits& limits) {
  paths.push_back(program.string());
  SourceParts parts;
  for (const std::string& path : paths) {
    std::error_code error;
    const std::filesystem::path whole = std::filesystem::canonical(path, error);
    if (error) {
      throw InputError(path, "no such file or folder");
    }
    const std::string name = std::filesystem::relative(whole).string();
    if (name == "." || climbs_out(name)) {
      throw InputError(path, "with --with, each source must lie below the working folder");
    }
    parts[name] = whole;
  }
  return read_source_parts(program.string(), parts, limits);
}

SourceTree read_firmware(const Arguments& arguments, const Suite& suite, RunOptions& options) {
  std::optional<FirmwareReference> chosen;
  if (const auto name = arguments.text("--firmware")) {
    chosen = {*name, ""};
  }
  const std::filesystem::path path = choose_firmware(suite.board, chosen).path();
  if (!is_source(path)) {
    throw InputError(path.string(), "mutate changes a source; give one with --firmware SOURCE");
  }
  options.rerun_flags = {"--firmware", path.string()};
  for (const char* name : {"--board", "--libraries", "--build-flags"}) {
    for (const std::string& value : arguments.texts(name)) {
      options.rerun_flags.insert(options.rerun_flags.end(), {name, value});
    }
  }
  return arguments.texts("--with").empty()
             ? read_source(path, options.limits)
             : read_together(arguments.texts("--with"), path, options.limits);
}

std::optional<std::string> prepare_json(const Arguments& arguments) {
  std::optional<std::string> path = arguments.text("--json");
  if (path && (is_source(*path) || path->ends_with(".lua") || path->ends_with(".toml"))) {
    throw InputError(*path, "--json takes the name of a file to write, such as mutants.json");
  }
  if (path) {
    check_writable(*path);
    discard_file(*path);
  }
  return path;
}

void check_unbroken(RunResults run, bool can_be_rerun) {
  const auto bad = std::ranges::find_if(run.scenarios, &Result::is_bad);
  if (bad != run.scenarios.end()) {
    bad->rerun = can_be_rerun ? bad->rerun : "(avrhil run takes only one source)";
    fmt::print("{}\n", format_failure(*bad, wants_colour(stdout)));
    throw InputError("the firmware must pass the suite before it is broken: " +
                     format_counts(tally(run.scenarios)));
  }
  if (tally(run.scenarios).passed == 0) {
    throw InputError("nothing can be judged: every scenario is skipped");
  }
}

std::string line_of(std::string_view code, int line) {
  std::string_view text = from_line(code, line);
  text.remove_prefix(std::min(text.find_first_not_of(" \t"), text.size()));
  return printable(text.substr(0, text.find_first_of("\r\n")));
}

void show_missed(const Mutation& mutation, const std::string& code) {
  fmt::print("MISSED {}:{}   {}\n  - {}\n  + {}\n\n", printable_line(mutation.file), mutation.line,
             printable_line(mutation.change), line_of(code, mutation.line),
             line_of(mutation.applied_to(code), mutation.line));
}

int summarise(const std::vector<Mutant>& mutants, std::size_t possible, double least_share) {
  const auto count = [&](Fate fate) { return std::ranges::count(mutants, fate, &Mutant::fate); };
  const auto counted = std::ranges::count_if(mutants, &Mutant::counts);
  if (counted == 0) {
    throw InputError("no change to the source gave another image, so nothing was tried");
  }
  const auto caught = std::ranges::count_if(mutants, &Mutant::is_caught);
  const double share = static_cast<double>(caught) / static_cast<double>(counted);
  fmt::print("{} of {} broken copies were caught ({} %), and {} missed.\n", caught, counted,
             100 * caught / counted, count(Fate::missed));
  if (count(Fate::overran) > 0) {
    fmt::print(
        "Counted as caught: {} that were stopped, as a scenario took more than {} times as long.\n",
        count(Fate::overran), mutant_time_factor);
  }
  std::string not_counted;
  for (const auto& [fate, words] : {std::pair(Fate::does_not_build, "did not build"),
                                    std::pair(Fate::same_image, "gave the same image")}) {
    if (count(fate) > 0) {
      not_counted +=
          fmt::format("{}{} that {}", not_counted.empty() ? "" : ", and ", count(fate), words);
    }
  }
  if (!not_counted.empty()) {
    fmt::print("Not counted: {}.\n", not_counted);
  }
  if (mutants.size() < possible) {
    fmt::print("These were {} of {} possible changes; --max-mutants tries more.\n", mutants.size(),
               possible);
  }
  if (share < least_share) {
    fmt::print("That is under --min-caught {:g}.\n", least_share);
  }
  return share < least_share ? exit_failed : exit_passed;
}

int mutate(const Arguments& arguments) {
  const std::optional<std::string> json = prepare_json(arguments);
  const double least_share = read_share(arguments);
  const auto most = arguments.number("--max-mutants", 1, most_mutants).value_or(usual_mutants);
  RunOptions options{.first_seed = arguments.number("--seed").value_or(1),
                     .seeds = arguments.number("--seeds", 1, most_mutant_seeds).value_or(1),
                     .jobs = read_jobs(arguments),
                     .limits = read_limits(arguments)};
  read_verdict_options(arguments, options);
  Suite suite = read_suite(arguments, options);
  SourceTree source = read_firmware(arguments, suite, options);
  MutationRun run(std::move(suite), std::move(source), read_build_options(arguments), options);
  check_unbroken(run.unbroken(), arguments.texts("--with").empty());

  std::vector<Mutation> possible = run.mutations(arguments.texts("--only"));
  for (const std::string& path : arguments.texts("--with")) {
    const std::string name = std::filesystem::relative(path).string();
    std::erase_if(possible, [&](const Mutation& each) {
      return each.file == name || is_below(each.file, name);
    });
  }
  const std::vector<Mutation> chosen = spread_sample(possible, most);
  const bool has_progress = is_capable_terminal(stdout);
  std::size_t done = 0;
  const std::vector<Mutant> mutants = run.try_all(chosen, [&](const Mutant& mutant) {
    std::fputs(has_progress ? "\r\x1b[K" : "", stdout);
    if (mutant.fate == Fate::missed) {
      show_missed(mutant.mutation, run.source().files.at(mutant.mutation.file));
    }
    if (++done < chosen.size() && has_progress) {
      fmt::print("{}/{}", done, chosen.size());
    }
    std::fflush(stdout);
  });
  const int status = summarise(mutants, possible.size(), least_share);
  if (json) {
    write_file(*json, mutants_to_json(mutants));
  }
  return status;
}

Command mutate_command() {
  Command command{
      .name = "mutate",
      .summary = "Try a suite on broken copies of its firmware",
      .description =
          "Each copy has one small mistake of the kind that students make, and those that still "
          "pass are shown. The exit status is 1 when too few are caught, and 2 when the unbroken "
          "firmware does not pass.",
      .options = {{.name = "SUITE", .help = "The scenarios to try", .is_required = true},
                  {"--firmware", "FILE", "The source to break, instead of the board file's"},
                  {.name = "--with",
                   .value = "PATH",
                   .help = "More source that is built with it, and not changed",
                   .repeats = true},
                  {"--board", "FILE", "Use this board file instead of the suite's own"},
                  {"--json", "FILE", "Write each change, and whether it was caught"},
                  {"--min-caught", "SHARE",
                   "Fail if a smaller share is caught, from 0 to 1 (default: 0)"},
                  {"--max-mutants", "N",
                   fmt::format("Try at most N changes, spread over the lines (default: {})",
                               usual_mutants)},
                  {.name = "--only",
                   .value = "TEXT",
                   .help = "Change only the files with TEXT in their name",
                   .repeats = true},
                  {"--seed", "N", "The first seed (default: 1)"},
                  {"--seeds", "N", "Run each scenario with N seeds"},
                  jobs_option()},
      .examples = {{"avrhil mutate lab3 --firmware solution.ino",
                    "List the mistakes that the suite would give full marks to."}},
      .run = mutate};
  for (const auto& more : {verdict_options(), source_options(), limit_options()}) {
    command.options.insert(command.options.end(), more.begin(), more.end());
  }
  return command;
}

const AddCommand mutate_added(38, mutate_command);

}  // namespace
}  // namespace avrhil
