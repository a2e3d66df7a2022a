// A board that has played a suite's opening scenario, for steps to go on from.
#pragma once

#include <functional>
#include <optional>
#include <string>

#include "harness/bench/bench.hpp"
#include "harness/explore/step.hpp"
#include "harness/host/worker_pool.hpp"
#include "harness/runner/runner.hpp"

namespace avrhil::explore {

// From the end of the opening.
inline constexpr std::chrono::minutes longest_way{20};

// A fault, or a standing check that is broken.
struct Trouble {
  std::string key;    // the same for all the ways to one mistake
  std::string fault;  // the name of its kind, or empty for a check
  std::string title;
  std::string message;
};

class Stage {
 public:
  // `opening` may be null. Both outlive this.
  Stage(const Suite& suite, const Scenario* opening, const RunOptions& options);

  const Suite& suite() const { return suite_; }
  const Scenario* opening() const { return opening_; }
  const std::vector<Input>& inputs() const { return inputs_; }
  const Limits& limits() const { return options_.limits; }
  // What a scenario needs to run as the steps did.
  std::uint64_t seed() const;
  BenchOptions bench_options() const;

  // Plays the opening on a new board, and then `go_on`. Gives the trouble that ended them, if any.
  // Throws InputError when the opening is wrong, or fails a check that is no standing one.
  std::optional<Trouble> play(const std::function<void(Bench&)>& go_on) const;
  // Runs the first scenario of a file, in a worker, as `avrhil run` would.
  std::optional<Trouble> replay(const std::filesystem::path& script) const;

 private:
  const Suite& suite_;
  const Scenario* opening_;
  const RunOptions& options_;
  std::vector<Input> inputs_;
};

// Of `steps`, which may also end with a press that nobody reads.
std::optional<Trouble> trouble_in(Bench& bench, const std::function<void()>& steps);

// For a worker's answer. The text is empty for none.
std::string to_text(const std::optional<Trouble>& trouble);
std::optional<Trouble> trouble_from(const std::string& text);

// The answer of one worker. Throws InputError when it gave none.
std::string answer_of(const WorkerOutcome& outcome, const Limits& limits);
std::string ask_worker(const Limits& limits, const std::function<std::string()>& work);

}  // namespace avrhil::explore
