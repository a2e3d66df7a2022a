// avrhil explore: looks for faults with no scenario.
#include <fmt/core.h>

#include <algorithm>
#include <exception>
#include <list>
#include <utility>

#include "harness/cli/firmware.hpp"
#include "harness/cli/shared_options.hpp"
#include "harness/cli/source_options.hpp"
#include "harness/config/board_file.hpp"
#include "harness/explore/finding_file.hpp"
#include "harness/explore/shrink.hpp"
#include "harness/host/terminal.hpp"
#include "harness/report/console.hpp"
#include "harness/report/reached_code.hpp"
#include "harness/support/escape.hpp"

namespace avrhil {
namespace {

namespace fs = std::filesystem;
using explore::Finding;
using explore::Search;
using explore::Stage;

constexpr std::uint64_t usual_runs = 20'000;
constexpr std::uint64_t most_runs = 100'000'000;
constexpr std::uint64_t usual_work = 39'000'000'000;
constexpr std::uint64_t largest_search_seed = (1ULL << 53) - 1;

Suite find_suite(const std::string& path, const Arguments& arguments, const RunOptions& options) {
  const Discovery discovery{
      .board = arguments.text("--board"), .limits = options.limits, .may_be_empty = true};
  std::error_code ignored;
  const bool is_script = fs::path(path).extension() == ".lua";
  const bool is_board = !is_script && fs::is_regular_file(path, ignored);
  Suite suite;
  if (!is_board) {
    // A board file stands for its folder alone, without the findings that may lie below it.
    const std::optional<fs::path> own_board =
        fs::is_directory(path, ignored) ? find_board_file(path) : std::nullopt;
    std::vector<Suite> found = find_suites({own_board ? own_board->string() : path}, discovery);
    if (!found.empty() && (is_script || path.starts_with("demo:") || found.front().folder == path ||
                           fs::equivalent(found.front().folder, path, ignored))) {
      return std::move(found.front());
    }
  }
  suite.board = read_board_file(discovery.board.value_or(path), options.limits);
  return suite;
}

std::vector<const Scenario*> openings_of(const Suite& suite) {
  std::vector<const Scenario*> openings;
  for (const Scenario& scenario : suite.scenarios) {
    if (std::ranges::count(scenario.tags, "explore") == 0 || scenario.skip) {
      continue;
    }
    if (scenario.is_sweep) {
      throw InputError(
          fmt::format("{}:{}", scenario.file, scenario.line),
          "a search cannot start from a sweep of power cuts; it cuts the power itself");
    }
    openings.push_back(&scenario);
  }
  return openings.empty() ? std::vector<const Scenario*>{nullptr} : openings;
}

// On a terminal it keeps to one line. In a log it writes one for each tenth.
class Progress {
 public:
  explicit Progress(bool is_quiet) : is_quiet_(is_quiet) {}

  void show(double done, const std::function<std::string()>& describe) {
    const int mark = static_cast<int>(done * (is_live_ ? 200 : 10));
    if (!is_quiet_ && std::exchange(mark_, mark) != mark) {
      fmt::print(stderr, "{}{:3.0f} %  {}{}", is_live_ ? "\r" : "", 100 * done, describe(),
                 is_live_ ? "\x1b[K" : "\n");
    }
  }
  void clear() const { fmt::print(stderr, "{}", is_live_ && !is_quiet_ ? "\r\x1b[K" : ""); }

 private:
  bool is_quiet_;
  bool is_live_ = is_capable_terminal(stderr);
  int mark_ = 0;
};

class Exploration {
 public:
  Exploration(const Suite& suite, const RunOptions& options)
      : suite_(suite), options_(options), reached_(*suite.image) {}

  void search(explore::SearchBudget budget, bool is_quiet) {
    const std::vector<const Scenario*> openings = openings_of(suite_);
    budget = {std::max<std::uint64_t>(budget.runs / openings.size(), 1),
              budget.work / openings.size()};
    Progress progress(is_quiet);
    for (const Scenario* opening : openings) {
      const auto before = static_cast<double>(stages_.size());
      const Stage& stage = stages_.emplace_back(suite_, opening, options_);
      Search search(stage, options_.first_seed, options_.jobs);
      search.run(budget, [&] {
        const double done =
            std::max(static_cast<double>(search.runs()) / static_cast<double>(budget.runs),
                     static_cast<double>(search.work()) / static_cast<double>(budget.work));
        progress.show((before + done) / static_cast<double>(openings.size()), [&] {
          reached_.add(search.executed());
          return describe(runs_ + search.runs(), findings_.size() + search.findings().size());
        });
      });
      runs_ += search.runs();
      reached_.add(search.executed());
      for (const Finding& finding : search.findings()) {
        keep(stage, search.knowledge(), finding);
      }
    }
    progress.clear();
  }

  int report(const fs::path& folder, const std::string& rerun_flags) {
    explore::FindingFolder files(folder);
    // One that cannot be written must not hide the others.
    std::exception_ptr problem;
    for (const auto& [stage, finding] : findings_) {
      fmt::print("FOUND {}\n\n", without_ci_commands(finding.trouble.message));
      for (const std::string& line : lua_of(stage->inputs(), finding.path)) {
        fmt::print("    {}\n", without_ci_commands(printable_line(line)));
      }
      try {
        const std::string path = files.write(*stage, finding).string();
        fmt::print("\n  rerun     avrhil run {}{}\n\n", printable_line(shell_word(path)),
                   printable_line(rerun_flags));
      } catch (const InputError& error) {
        fmt::print("\n  no rerun  {}\n\n", without_ci_commands(printable_line(error.what())));
        problem = problem ? problem : std::current_exception();
      }
    }
    fmt::print("{}\n", describe(runs_, findings_.size()));
    if (findings_.empty()) {
      std::fflush(stdout);
      fmt::print(
          stderr,
          "avrhil: note: a line that was reached may still fail after other steps; to search "
          "five times as long, use --runs {}\n",
          std::min(5 * runs_, most_runs));
    }
    if (problem) {
      std::rethrow_exception(problem);
    }
    return findings_.empty() ? exit_passed : exit_failed;
  }

 private:
  // Shrinks it, unless it is known already.
  void keep(const Stage& stage, const explore::Knowledge& knowledge, const Finding& found) {
    const auto is_same = [&](const auto& known) {
      return known.second.trouble.key == found.trouble.key;
    };
    if (std::ranges::any_of(findings_, is_same)) {
      return;
    }
    Finding finding = shrink(stage, knowledge, found);
    const auto is_one_with = [&](const auto& known) {
      return known.first == &stage && are_one_overflow(known.second, finding);
    };
    if (std::ranges::none_of(findings_, is_one_with)) {
      findings_.emplace_back(&stage, std::move(finding));
    }
  }

  std::string describe(std::uint64_t runs, std::size_t findings) const {
    return fmt::format("{} run{} reached {}, and found {}", runs, runs == 1 ? "" : "s",
                       reached_.describe(),
                       findings == 0   ? "nothing"
                       : findings == 1 ? "1 fault"
                                       : fmt::format("{} faults", findings));
  }

  const Suite& suite_;
  const RunOptions& options_;
  ReachedCode reached_;
  std::list<Stage> stages_;
  std::vector<std::pair<const Stage*, Finding>> findings_;
  std::uint64_t runs_ = 0;
};

int run_explore(const Arguments& arguments) {
  const BuildOptions build = read_build_options(arguments);
  RunOptions options{.first_seed = arguments.number("--seed", 0, largest_search_seed).value_or(1),
                     .jobs = read_jobs(arguments),
                     .limits = build.limits,
                     .allow = read_allowed(arguments)};
  const std::optional<std::uint64_t> runs = arguments.number("--runs", 1, most_runs);
  const fs::path folder = arguments.text("--out").value_or("findings");
  if (std::error_code ignored; fs::exists(folder, ignored) && !fs::is_directory(folder, ignored)) {
    throw InputError(folder.string(), "--out takes a folder, and this is none");
  }
  Suite suite = find_suite(arguments.text("SUITE").value_or("."), arguments, options);
  std::optional<FirmwareReference> firmware;
  if (const auto name = arguments.text("--firmware")) {
    firmware = {*name, ""};
  }
  suite.image = load_image(choose_firmware(suite.board, firmware), suite.board.description, build);

  std::string flags = " --board " + shell_word(suite.board.path.string());
  std::vector<Option> repeated = source_options();
  repeated.push_back({"--firmware", "FILE"});
  flags += flags_as_given(arguments, repeated);
  Exploration exploration(suite, options);
  exploration.search({runs.value_or(usual_runs), runs ? UINT64_MAX : usual_work},
                     arguments.has("--quiet"));
  return exploration.report(folder, flags);
}

Command explore_command() {
  Command command{
      .name = "explore",
      .summary = "Search for crashes, without a scenario",
      .description =
          "It presses buttons, turns knobs, types and cuts the power, and writes a scenario for "
          "each fault that it finds. If a scenario has the tag explore, it runs first, and its "
          "never.* checks apply to the whole search. The exit status is 1 when something is found.",
      .options = {{.name = "SUITE",
                   .help = "A folder with a board, or a board file (default: this folder)"},
                  {"--firmware", "FILE", "Run this image or source instead of the board file's"},
                  {"--board", "FILE", "Use this board file instead of the suite's own"},
                  {"--runs", "N",
                   "How many tries to make (default: 20000, or fewer if they are slow)"},
                  {"--seed", "N", "The same seed gives the same findings (default: 1)"},
                  {"--out", "DIR", "Where to write the findings (default: findings)"},
                  allow_option("Do not report faults of this kind, such as watchdog"),
                  jobs_option(),
                  {.name = "--quiet", .help = "Show no progress", .letter = 'q'}},
      .examples = {{"avrhil explore tests", "Search for about a minute."},
                   {"avrhil explore tests --runs 100000 --seed 7", "Search for much longer."}},
      .run = run_explore};
  for (const auto& more : {source_options(), limit_options()}) {
    command.options.insert(command.options.end(), more.begin(), more.end());
  }
  return command;
}

const AddCommand explore_added(17, explore_command);

}  // namespace
}  // namespace avrhil
