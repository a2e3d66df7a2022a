#include "harness/explore/stage.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <sstream>

#include "harness/bench/encore.hpp"
#include "harness/host/stall_watch.hpp"
#include "harness/script/scenario_file.hpp"
#include "harness/support/escape.hpp"
#include "simulator/mcu/floating_check.hpp"
#include "simulator/support/scoped_value.hpp"

namespace avrhil::explore {
namespace {

// Leaves the opening's script without judging it as a whole.
struct CurtainFalls {};

Trouble trouble_of(const Board& board, const Fault& fault, const std::string& message) {
  CodePlace place = board.image().place_of(fault.address);
  for (const CallFrame& frame : fault.frames) {
    if (const CodePlace caller = board.image().place_of(frame.address);
        !place.own_code && caller.own_code) {
      place = caller;
    }
  }
  const std::string& kind = name_of(fault.kind);
  // A stack runs out, and a watchdog bites, wherever the program happens to be.
  const std::string key = fault.kind == FaultKind::stack      ? kind
                          : fault.kind == FaultKind::watchdog ? kind + place.function
                                                              : place.text();
  return {key, kind, kind + (place.function.empty() ? "" : " in " + place.function), message};
}

std::optional<Trouble> trouble_of(Bench& bench, const Failure& failure) {
  const Board& board = bench.board();
  const Diagnostics& diagnostics = board.diagnostics();
  if (failure.kind == Failure::Kind::fault) {
    const auto abort = std::ranges::find(diagnostics.faults(), FaultKind::abort, &Fault::kind);
    return trouble_of(board, diagnostics.fatal_fault() ? *diagnostics.fatal_fault() : *abort,
                      failure.message);
  }
  if (failure.kind == Failure::Kind::baud) {
    throw InputError(failure.message);
  }
  if (failure.kind == Failure::Kind::check && bench.state<Encore>().has_standing_check_failed) {
    return Trouble{failure.row("expected"), "", failure.row("expected"), failure.message};
  }
  return std::nullopt;
}

}  // namespace

Stage::Stage(const Suite& suite, const Scenario* opening, const RunOptions& options)
    : suite_(suite),
      opening_(opening),
      options_(options),
      inputs_(inputs_of(Board(suite.board.description, suite.image, {.limits = options.limits}))) {}

std::uint64_t Stage::seed() const {
  return opening_ != nullptr ? opening_->seed.value_or(options_.first_seed) : options_.first_seed;
}

BenchOptions Stage::bench_options() const {
  BenchOptions bench;
  if (opening_ != nullptr) {
    const BenchOptions& own = opening_->source->scenarios().at(opening_->position).bench;
    bench.allow = own.allow;
    bench.timeout = own.timeout;
  }
  bench.timeout = std::min<Duration>(bench.timeout.value_or(usual_timeout) + longest_way,
                                     std::chrono::seconds(limits().simulated_seconds));
  for (const std::vector<FaultKind>& faults : {suite_.board.allow, options_.allow}) {
    bench.allow.insert(bench.allow.end(), faults.begin(), faults.end());
  }
  return bench;
}

std::optional<Trouble> Stage::play(const std::function<void(Bench&)>& go_on) const {
  // A search shows no warnings.
  const ScopedValue unchecked(checks_floating_reads, false);
  Board board(suite_.board.description, suite_.image, {.seed = seed(), .limits = limits()});
  Bench bench(board, bench_options());
  if (opening_ == nullptr) {
    return trouble_in(bench, [&] { go_on(bench); });
  }
  std::optional<StallWatch> watch(std::in_place, limits().stall_seconds, &board.scheduler());
  std::optional<Trouble> trouble;
  bench.state<Encore>().play = [&] {
    watch.reset();
    trouble = trouble_in(bench, [&] { go_on(bench); });
    throw CurtainFalls();
  };
  try {
    opening_->source->run(opening_->position, bench, suite_.board.params);
  } catch (const CurtainFalls&) {
    return trouble;
  } catch (const ScenarioFailed& failed) {
    trouble = trouble_of(bench, failed.failure());
    if (!trouble) {
      throw InputError(failed.failure().place.text(),
                       fmt::format("the scenario {}, from which the search starts, fails: {}",
                                   quote(opening_->name), failed.failure().message));
    }
  }
  return trouble;
}

std::optional<Trouble> Stage::replay(const std::filesystem::path& script) const {
  return trouble_from(ask_worker(limits(), [&] {
    const BoardFile& file = suite_.board;
    Board board(file.description, suite_.image, {.seed = seed(), .limits = limits()});
    Bench bench(board, bench_options());
    const StallWatch watch(limits().stall_seconds, &board.scheduler());
    const auto opened = open_lua_file(script, file.description, file.params, limits());
    return to_text(trouble_in(bench, [&] { opened->run(0, bench, file.params); }));
  }));
}

std::optional<Trouble> trouble_in(Bench& bench, const std::function<void()>& steps) {
  try {
    steps();
  } catch (const ScenarioFailed& failed) {
    return trouble_of(bench, failed.failure());
  } catch (const ScriptError& error) {
    // A step may be refused. A mistake in a standing check or in a device is for the user to mend.
    if (bench.state<Encore>().has_standing_check_failed || bench.steps().empty() ||
        error.place().file != bench.steps().back().place.file) {
      throw;
    }
  }
  return std::nullopt;
}

std::string to_text(const std::optional<Trouble>& trouble) {
  return trouble ? fmt::format("{}\t{}\t{}\t{}", printable_line(trouble->key), trouble->fault,
                               printable_line(trouble->title), printable_line(trouble->message))
                 : "";
}

std::optional<Trouble> trouble_from(const std::string& text) {
  std::istringstream fields(text);
  Trouble trouble;
  std::getline(fields, trouble.key, '\t');
  std::getline(fields, trouble.fault, '\t');
  std::getline(fields, trouble.title, '\t');
  return std::getline(fields, trouble.message) ? std::optional(trouble) : std::nullopt;
}

std::string answer_of(const WorkerOutcome& outcome, const Limits& limits) {
  switch (outcome.kind) {
    case WorkerOutcome::Kind::returned:
      return outcome.text;
    case WorkerOutcome::Kind::died:
      throw InputError("a worker process of the search was " + outcome.text);
    case WorkerOutcome::Kind::stalled:
      throw InputError(stall_message(limits.stall_seconds));
    case WorkerOutcome::Kind::threw:
      break;
  }
  throw InputError(outcome.text);
}

std::string ask_worker(const Limits& limits, const std::function<std::string()>& work) {
  WorkerOutcome outcome{};
  run_in_workers({1, [&](std::size_t) { return work(); },
                  [&](std::size_t, WorkerOutcome its_own) { outcome = std::move(its_own); }},
                 1);
  return answer_of(outcome, limits);
}

}  // namespace avrhil::explore
