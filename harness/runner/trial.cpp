#include "harness/runner/trial.hpp"

#include <fmt/core.h>
#include <re2/re2.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "harness/bench/rewinding.hpp"
#include "harness/bench/whereabouts.hpp"
#include "harness/host/stall_watch.hpp"
#include "harness/result/result_json.hpp"
#include "harness/script/scenario_file.hpp"
#include "harness/script/shared_opening.hpp"
#include "harness/support/escape.hpp"
#include "harness/support/lines.hpp"
#include "simulator/parts/settings.hpp"
#include "simulator/support/text_file.hpp"
#include "simulator/terminal/serial_line.hpp"

namespace avrhil {
namespace {

constexpr std::size_t serial_bytes_kept = 4096;
constexpr std::size_t longest_source_line = 200;
constexpr std::size_t most_warnings_of_cuts = 100;

bool is_continuation(char byte) {
  return (byte & 0xc0) == 0x80;
}

std::string source_line(const ScriptPlace& place, const Scenario& scenario, const Limits& limits) {
  std::string_view text = place.file == scenario.file ? scenario.source->text() : "";
  std::string read;
  if (text.empty()) {
    try {
      read = read_text_file(place.file, limits);
    } catch (const InputError&) {
      return "";
    }
    text = read;
  }
  text = from_line(text, place.line);
  std::string line(text.substr(0, text.find('\n')));
  line.erase(0, line.find_first_not_of(" \t"));
  std::size_t end = longest_source_line;
  while (end < line.size() && is_continuation(line[end])) {
    ++end;
  }
  return end < line.size() ? line.substr(0, end) + " ..." : line;
}

void blame(const ScriptPlace& place, const Scenario& scenario, const Limits& limits,
           Result& result) {
  result.failed_file = place.file;
  result.failed_line = place.line;
  result.failed_source = source_line(place, scenario, limits);
}

void note_error(const std::string& message, Result& result) {
  result.status = Status::error;
  result.message = printable(message);
  result.details.clear();
}

std::string serial_tail(std::string_view output) {
  std::size_t start = output.size() - std::min(output.size(), serial_bytes_kept);
  while (start > 0 && start < output.size() && is_continuation(output[start])) {
    ++start;
  }
  std::string tail = start > 0 ? "...\n" : "";
  for (std::size_t place = start; place < output.size(); ++place) {
    if (output.substr(place, 2) != "\r\n") {
      tail += output[place];
    }
  }
  return printable(tail);
}

void measure(Bench& bench, Result& result) {
  Board& board = bench.board();
  // For a failure it is the time at which the reports show it.
  const Cycles taken_back = result.is_bad() ? 0 : bench.state<Rewinding>().taken_back;
  result.simulated_ms = board.clock().milliseconds(board.now() + taken_back);
  result.trace_digest = board.trace().digest();
  result.memory = worst_memory_use(bench);
  result.notice = board.chip().notice;
  result.serial = serial_tail(board.serial().output());
  result.log = printable(bench.log());
  for (const Warning& warning : board.diagnostics().warnings()) {
    result.warnings.push_back({board.clock().milliseconds(warning.at), warning.message});
  }
  for (const Fault& fault : all_faults(bench)) {
    if (board.diagnostics().allows(fault.kind)) {
      result.allowed_faults.push_back(
          {board.clock().milliseconds(fault.at), printable(summarise_fault(board, fault))});
    }
  }
}

// Those that the scenario says that it uses, and the board lacks.
std::vector<std::string> missing_parts(const Trial& trial) {
  std::vector<std::string> missing = trial.scenario->uses;
  for (const PartDescription& part : trial.suite->board.description.parts) {
    std::erase(missing, full_name(part));
  }
  return missing;
}

void judge(const Trial& trial, Bench& bench, const RunOptions& options,
           const SharedOpening::Rest& run, Result& result) {
  std::optional<StallWatch> watch;
  if (!options.in_this_process) {
    watch.emplace(options.limits.stall_seconds, &bench.board().scheduler());
  }
  try {
    run(trial.scenario->position);
    result.status = Status::passed;
  } catch (const ScenarioFailed& failed) {
    result.status = Status::failed;
    result.message = printable(failed.failure().message);
    for (const FailureRow& row : failed.failure().rows) {
      result.details.push_back({row.label, printable(row.text)});
    }
    blame(failed.failure().place, *trial.scenario, options.limits, result);
  } catch (const ScriptError& error) {
    note_error(error.what(), result);
    blame(error.place(), *trial.scenario, options.limits, result);
  } catch (const std::exception& error) {
    note_error(error.what(), result);
  }
}

BenchOptions bench_options(const Trial& trial, const RunOptions& options,
                           const std::optional<PowerCut>& cut) {
  BenchOptions bench = trial.scenario->source->scenarios().at(trial.scenario->position).bench;
  bench.power_cut = cut;
  bench.strict = options.strict;
  for (const std::vector<FaultKind>& faults : {trial.suite->board.allow, options.allow}) {
    bench.allow.insert(bench.allow.end(), faults.begin(), faults.end());
  }
  return bench;
}

std::string naming(const PowerCut& cut) {
  return " (power cut " + cut.phase_name() + " EEPROM write " + std::to_string(cut.write) + ")";
}

// The warnings of a sweep's runs. One that comes again, at whatever time, is kept once.
class SweepWarnings {
 public:
  void add(const Result& result, const std::string& suffix) {
    static const RE2 time(R"([0-9.]+ [mu]?s\b)");
    for (const ResultWarning& warning : result.warnings) {
      std::string timeless = warning.message;
      RE2::GlobalReplace(&timeless, time, "");
      if (kept_.size() < most_warnings_of_cuts && known_.insert(timeless).second) {
        kept_.push_back({warning.at_ms, warning.message + suffix});
      }
    }
  }

  const std::vector<ResultWarning>& all() const { return kept_; }

 private:
  std::set<std::string> known_;
  std::vector<ResultWarning> kept_;
};

struct Play {
  Result result;
  std::uint64_t swept_writes = 0;
};

// The scenario from where the bench is to its verdict.
void play_rest(const Trial& trial, Bench& bench, const RunOptions& options,
               const SharedOpening::Rest& rest, const std::vector<RunObserver>& observers,
               Result& result) {
  try {
    judge(trial, bench, options, rest, result);
    measure(bench, result);
    if (const std::optional<PowerCut>& cut = bench.options().power_cut; cut && result.is_bad()) {
      result.message += naming(*cut);
    }
    for (const RunObserver& observer : observers) {
      if (observer.finished) {
        observer.finished(bench, result);
      }
    }
  } catch (const std::exception& error) {
    note_error(error.what(), result);
  }
}

// The scenario from power on to its verdict.
Play play(const Trial& trial, const RunOptions& options, const std::optional<PowerCut>& cut,
          const std::vector<RunObserver>& observers, Board* fresh = nullptr) {
  Play played{blank_result(trial)};
  Result& result = played.result;
  result.power_cut = cut ? cut->text() : "";
  try {
    const auto made = fresh == nullptr ? make_board(*trial.suite, trial.seed, options) : nullptr;
    Bench bench(made ? *made : *fresh, bench_options(trial, options, cut));
    for (const RunObserver& observer : observers) {
      if (observer.started) {
        observer.started(bench, result);
      }
    }
    const auto run = [&](std::size_t index) {
      trial.scenario->source->run(index, bench, trial.suite->board.params);
    };
    play_rest(trial, bench, options, run, observers, result);
    played.swept_writes = bench.swept_writes();
  } catch (const std::exception& error) {
    note_error(error.what(), result);
  }
  return played;
}

// In a process of its own, which gets a copy of the script that this one holds ready to run.
Play play_apart(const Trial& trial, const RunOptions& options, const std::optional<PowerCut>& cut) {
  if (options.in_this_process) {
    return play(trial, options, cut, {});
  }
  const auto work = [&](std::size_t /*task*/) {
    Play played = play(trial, options, cut, {});
    played.result.power_cuts = played.swept_writes;
    return results_to_json({.scenarios = {std::move(played.result)}});
  };
  Play played;
  const auto done = [&](std::size_t /*task*/, const WorkerOutcome& outcome) {
    played.result = result_of(trial, outcome, options.limits);
    played.result.power_cut = cut ? cut->text() : "";
    played.swept_writes = played.result.power_cuts;
  };
  run_in_workers({1, work, done}, 1);
  return played;
}

// Once with no cut, to count the writes; then with each cut, up to the first that fails.
Result sweep(const Trial& trial, const RunOptions& options) {
  const Play whole = play_apart(trial, options, std::nullopt);
  Result result = whole.result;
  std::optional<PowerCut> failed_cut;
  std::uint64_t tried = 0;
  SweepWarnings warnings;
  warnings.add(result, "");
  for (const PowerCut& cut : power_cuts_of(result.is_bad() ? 0 : whole.swept_writes)) {
    ++tried;
    Play played = play_apart(trial, options, cut);
    warnings.add(played.result, naming(cut));
    if (played.result.is_bad()) {
      result = std::move(played.result);
      failed_cut = cut;
      break;
    }
  }
  const bool is_observed = std::any_of(
      options.observers.begin(), options.observers.end(),
      [](const RunObserver& observer) { return observer.started || observer.finished; });
  if (is_observed) {
    result = play(trial, options, failed_cut, options.observers).result;
  }
  result.power_cuts = tried;
  result.warnings = warnings.all();
  return result;
}

const SharedOpening* opening_of(const Trial& trial) {
  return dynamic_cast<const SharedOpening*>(trial.scenario->source.get());
}

}  // namespace

std::unique_ptr<Board> make_board(const Suite& suite, std::uint64_t seed,
                                  const RunOptions& options) {
  return std::make_unique<Board>(
      suite.board.description, suite.image,
      BoardOptions{seed, options.fast_forward, options.limits, options.translate});
}

bool can_share_opening(const Trial& trial) {
  const SharedOpening* opening = opening_of(trial);
  return opening != nullptr && opening->has_opening() && !trial.scenario->skip &&
         !trial.scenario->is_sweep && missing_parts(trial).empty();
}

std::vector<Result> run_together(const std::vector<Trial>& trials, const RunOptions& options,
                                 unsigned jobs, Board* fresh) {
  const auto start = std::chrono::steady_clock::now();
  const Trial& first = trials.front();
  const auto made = fresh == nullptr ? make_board(*first.suite, first.seed, options) : nullptr;
  Board& board = made ? *made : *fresh;
  Bench bench(board, bench_options(first, options, std::nullopt));
  std::vector<Result> results(trials.size());
  std::optional<StallWatch> watch(std::in_place, options.limits.stall_seconds, &board.scheduler());
  const auto part_ways = [&](const SharedOpening::Rest& rest) {
    watch.reset();
    const double opening_ms = wall_ms_since(start);
    const auto work = [&](std::size_t task) {
      const auto parted = std::chrono::steady_clock::now();
      Result result = blank_result(trials[task]);
      play_rest(trials[task], bench, options, rest, options.observers, result);
      result.wall_ms = wall_ms_since(parted);
      return results_to_json({.scenarios = {std::move(result)}});
    };
    const auto done = [&](std::size_t task, const WorkerOutcome& outcome) {
      results[task] = result_of(trials[task], outcome, options.limits);
    };
    run_in_workers({trials.size(), work, done}, jobs);
    results.front().wall_ms += opening_ms;
  };
  opening_of(first)->run_opening(bench, first.suite->board.params, part_ways);
  return results;
}

Result blank_result(const Trial& trial) {
  const Scenario& scenario = *trial.scenario;
  return {.suite = trial.suite->name,
          .name = scenario.name,
          .file = scenario.file,
          .line = scenario.line,
          .seed = trial.seed,
          .index = trial.index,
          .tags = scenario.tags,
          .max_points = scenario.points};
}

Result run_trial(const Trial& trial, const RunOptions& options, Board* fresh) {
  const auto start = std::chrono::steady_clock::now();
  Result result = blank_result(trial);
  if (trial.scenario->skip) {
    result.status = Status::skipped;
    result.message = *trial.scenario->skip;
  } else if (const std::vector<std::string> missing = missing_parts(trial); !missing.empty()) {
    result.status = Status::failed;
    result.message =
        printable(fmt::format("it uses {}, which the board does not have", list_choices(missing)));
    result.details = {{"uses", result.message}};
  } else if (!trial.scenario->is_sweep) {
    result = play(trial, options, std::nullopt, options.observers, fresh).result;
  } else if (options.power_cut) {
    result = play(trial, options, PowerCut::parse(*options.power_cut), options.observers).result;
    result.power_cuts = 1;
  } else {
    result = sweep(trial, options);
  }
  result.wall_ms = wall_ms_since(start);
  return result;
}

Result result_of(const Trial& trial, const WorkerOutcome& outcome, const Limits& limits) {
  Result result = blank_result(trial);
  switch (outcome.kind) {
    case WorkerOutcome::Kind::returned:
      return std::move(results_from_json(outcome.text, "a worker").scenarios.at(0));
    case WorkerOutcome::Kind::threw:
      result.message = outcome.text;
      break;
    case WorkerOutcome::Kind::died:
      result.message = "the worker process that ran it was " + outcome.text;
      break;
    case WorkerOutcome::Kind::stalled:
      result.message = stall_message(limits.stall_seconds);
      break;
  }
  return result;
}

double wall_ms_since(std::chrono::steady_clock::time_point start) {
  return std::round(to_milliseconds(std::chrono::steady_clock::now() - start) * 10) / 10;
}

}  // namespace avrhil
