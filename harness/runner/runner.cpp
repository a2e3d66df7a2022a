#include "harness/runner/runner.hpp"

#include <algorithm>
#include <chrono>
#include <set>

#include "harness/host/worker_pool.hpp"
#include "harness/result/result_json.hpp"
#include "harness/runner/companies.hpp"
#include "harness/runner/needs.hpp"
#include "harness/runner/run_id.hpp"
#include "harness/runner/trial.hpp"
#include "harness/support/escape.hpp"
#include "harness/support/leave_to_exit.hpp"
#include "harness/support/version.hpp"

namespace avrhil {
namespace {

std::uint64_t seeds_of(const Scenario& scenario, const RunOptions& options) {
  return scenario.seed || scenario.skip ? 1 : options.seeds;
}

std::uint64_t count_trials(const std::vector<Suite>& suites, const RunOptions& options) {
  std::uint64_t count = 0;
  for (const Suite& suite : suites) {
    for (const Scenario& scenario : suite.scenarios) {
      count += seeds_of(scenario, options);
    }
  }
  return count;
}

std::string rerun_command(const Trial& trial, const Result& result, std::uint64_t seed,
                          const RunOptions& options) {
  std::vector<std::string> words = trial.scenario->rerun_words;
  if (words.empty()) {
    words.push_back(trial.scenario->file);
  }
  words.insert(words.end(), {"--seed", std::to_string(seed)});
  if (!result.power_cut.empty()) {
    words.insert(words.end(), {"--power-cut", result.power_cut});
  }
  for (const auto& flags :
       {options.rerun_flags, trial.scenario->rerun_flags, verdict_flags(options)}) {
    words.insert(words.end(), flags.begin(), flags.end());
  }
  std::string command = "avrhil run";
  for (const std::string& word : words) {
    command += " " + shell_word(word);
  }
  return command;
}

// Takes results in any order, and shows them to the observers in the run's. The trials after those
// that `needs` has an entry for are run only because another needs them.
class Gatherer {
 public:
  Gatherer(const std::vector<Trial>& trials, const std::vector<std::vector<std::size_t>>& needs,
           const RunOptions& options)
      : trials_(trials),
        needs_(needs),
        options_(options),
        results_(trials.size()),
        is_in_(trials.size()) {
    report_progress();
  }

  void add(std::size_t place, Result result) {
    results_[place] = std::move(result);
    is_in_[place] = true;
    ++gathered_;
    for (; shown_ < needs_.size() && is_decided(shown_); ++shown_) {
      complete(shown_);
      for (const RunObserver& observer : options_.observers) {
        if (observer.received) {
          observer.received(results_[shown_]);
        }
      }
    }
    report_progress();
  }

  void add(const Company& company, const WorkerOutcome& outcome) {
    const bool has_results = outcome.kind == WorkerOutcome::Kind::returned;
    RunResults given = has_results ? results_from_json(outcome.text, "a worker") : RunResults{};
    for (std::size_t member = 0; member < company.size(); ++member) {
      const std::size_t place = company[member];
      add(place, has_results ? std::move(given.scenarios.at(member))
                             : result_of(trials_[place], outcome, options_.limits));
    }
  }

  std::vector<Result> take() {
    results_.resize(needs_.size());
    return std::move(results_);
  }

 private:
  bool is_decided(std::size_t place) const {
    return is_in_[place] &&
           std::ranges::all_of(needs_[place], [this](std::size_t other) { return is_in_[other]; });
  }

  void complete(std::size_t place) {
    const Trial& trial = trials_[place];
    Result& result = results_[place];
    std::uint64_t seed = trial.seed;
    const auto unmet = std::ranges::find_if(needs_[place], [this](std::size_t other) {
      return results_[other].status != Status::passed;
    });
    // A failure of its own stands when the other is merely not known.
    if (unmet != needs_[place].end() && result.status != Status::error &&
        (result.status == Status::passed || results_[*unmet].status == Status::failed)) {
      note_unmet_need(results_[*unmet], result);
      seed = trial.scenario->seed ? results_[*unmet].seed : seed;
    }
    if (result.status == Status::failed && !trial.scenario->hint.empty()) {
      result.details.push_back({"hint", printable(trial.scenario->hint)});
    }
    if (result.is_bad()) {
      result.rerun = rerun_command(trial, result, seed, options_);
    }
  }

  void report_progress() const {
    for (const RunObserver& observer : options_.observers) {
      if (observer.progressed) {
        observer.progressed(gathered_, results_.size());
      }
    }
  }

  const std::vector<Trial>& trials_;
  const std::vector<std::vector<std::size_t>>& needs_;
  const RunOptions& options_;
  std::vector<Result> results_;
  std::vector<bool> is_in_;
  std::size_t gathered_ = 0;
  std::size_t shown_ = 0;
};

}  // namespace

std::vector<std::string> verdict_flags(const RunOptions& options) {
  std::vector<std::string> words;
  if (options.strict) {
    words.emplace_back("--strict");
  }
  for (const FaultKind kind : std::set(options.allow.begin(), options.allow.end())) {
    words.insert(words.end(), {"--allow", name_of(kind)});
  }
  return words;
}

std::vector<Trial> plan_trials(const std::vector<Suite>& suites, const RunOptions& options) {
  std::vector<Trial> trials;
  std::uint64_t index = 0;
  for (const Suite& suite : suites) {
    for (const Scenario& scenario : suite.scenarios) {
      for (std::uint64_t step = 0; step < seeds_of(scenario, options); ++step, ++index) {
        if (options.shard.holds(index)) {
          trials.push_back(
              {&suite, &scenario, scenario.seed.value_or(options.first_seed + step), index});
        }
      }
    }
  }
  return trials;
}

RunResults run_suites(const std::vector<Suite>& suites, const RunOptions& options) {
  const auto start = std::chrono::steady_clock::now();
  // What is wrong with a board is said once, and not by each of its scenarios.
  std::unique_ptr<Board> proof;
  for (const Suite& suite : suites) {
    proof = make_board(suite, options.first_seed, options);
  }
  RunResults run{.version = version(),
                 .run_id = run_id(suites, options),
                 .shard = options.shard,
                 .total = count_trials(suites, options)};

  std::vector<Trial> trials = plan_trials(suites, options);
  const std::vector<std::vector<std::size_t>> needs = add_needed_trials(trials, options);
  RunOptions unobserved = options;
  unobserved.observers.clear();
  unobserved.power_cut.reset();
  const auto options_at = [&](std::size_t place) -> const RunOptions& {
    return place < needs.size() ? options : unobserved;
  };
  Gatherer gatherer(trials, needs, options);
  if (options.in_this_process) {
    for (std::size_t place = 0; place < trials.size(); ++place) {
      gatherer.add(place, run_trial(trials[place], options_at(place), nullptr));
    }
  } else {
    const std::vector<Company> companies = form_companies(trials, needs.size(), options);
    const auto work = [&](std::size_t task) {
      const Company& company = companies[task];
      const Trial& first = trials[company.front()];
      const RunOptions& its_options = options_at(company.front());
      // A worker has its own copy of that board.
      const bool suits = first.suite == &suites.back() && first.seed == options.first_seed;
      Board* const fresh = suits ? proof.get() : nullptr;
      if (company.size() == 1) {
        return results_to_json({.scenarios = {run_trial(first, its_options, fresh)}});
      }
      std::vector<Trial> together;
      for (const std::size_t place : company) {
        together.push_back(trials[place]);
      }
      const auto jobs = static_cast<unsigned>(options.jobs / companies.size());
      return results_to_json({.scenarios = run_together(together, its_options, jobs, fresh)});
    };
    const auto done = [&](std::size_t task, const WorkerOutcome& outcome) {
      gatherer.add(companies[task], outcome);
    };
    run_in_workers({companies.size(), work, done}, options.jobs);
  }

  run.scenarios = gatherer.take();
  settle_points(run.scenarios);
  run.wall_ms = wall_ms_since(start);
  if (options.ends_the_program) {
    leave_to_exit(std::move(proof));
  }
  return run;
}

}  // namespace avrhil
