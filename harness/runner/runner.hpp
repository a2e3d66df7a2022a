// Runs scenarios, each in a worker process, and gathers their results in order.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "harness/result/result.hpp"
#include "harness/runner/suite.hpp"

namespace avrhil {

class Bench;

// How code beside the runner takes part in a run. Any member may be empty. An exception from one
// of the worker's calls makes the scenario an error. A power-cut sweep shows observers one run:
// the one that failed, or else the one without a cut.
struct RunObserver {
  // In the worker, at cycle 0. The result says which scenario and seed this is.
  std::function<void(Bench& bench, const Result& result)> started;
  // In the worker, with the verdict, whatever it is. It may add attachments.
  std::function<void(Bench& bench, Result& result)> finished;
  // In the caller, for each result in the run's order. It may take attachments away again.
  std::function<void(Result& result)> received;
  // In the caller, before the first result and after each, however they are ordered.
  std::function<void(std::size_t done, std::size_t total)> progressed;
};

struct RunOptions {
  std::uint64_t first_seed = 1;
  std::uint64_t seeds = 1;
  unsigned jobs = 1;
  Shard shard;
  bool fast_forward = true;
  bool translate = true;
  Limits limits;
  std::optional<std::string> power_cut;  // a sweep tries only this one
  // For a debugger: no workers and no watch for stalls, so observers keep their state.
  bool in_this_process = false;
  // The board and the suites are then left to the exit: freeing them would fault in again the pages
  // that a fork has shared.
  bool ends_the_program = false;
  // Flags that a rerun command has to repeat, unquoted: {"--firmware", "my game.elf"}.
  std::vector<std::string> rerun_flags;
  std::vector<RunObserver> observers;
  bool strict = false;           // any warning fails its scenario
  std::vector<FaultKind> allow;  // besides those that the board file and the scenario allow
};

// `strict` and `allow` as words of a command, the same however they were given. Results that were
// judged under other words are of another run.
std::vector<std::string> verdict_flags(const RunOptions& options);

// One scenario with one seed.
struct Trial {
  const Suite* suite;
  const Scenario* scenario;
  std::uint64_t seed;
  std::uint64_t index;  // over all shards
};

// Those of this shard, in the order of their results.
std::vector<Trial> plan_trials(const std::vector<Suite>& suites, const RunOptions& options);

// Every suite needs its image. A scenario that cannot be judged, or whose worker dies, gets a
// result with the status `error`. Throws Interrupted at Ctrl-C, and InputError, before anything
// has run, when an image does not fit its board.
RunResults run_suites(const std::vector<Suite>& suites, const RunOptions& options);

}  // namespace avrhil
