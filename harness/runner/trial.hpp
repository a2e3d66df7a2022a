// Runs one scenario with one seed, in the calling process.
#pragma once

#include <chrono>
#include <memory>

#include "harness/host/worker_pool.hpp"
#include "harness/runner/runner.hpp"

namespace avrhil {

class Board;

// A result that says only which trial it is of.
Result blank_result(const Trial& trial);

std::unique_ptr<Board> make_board(const Suite& suite, std::uint64_t seed,
                                  const RunOptions& options);

// `fresh` is null, or a board that was made for the trial and has not run.
Result run_trial(const Trial& trial, const RunOptions& options, Board* fresh);

bool can_share_opening(const Trial& trial);
// For trials of one company. It plays their opening, and then the rest of each in a fork of its
// own, so each result is what run_trial would give.
std::vector<Result> run_together(const std::vector<Trial>& trials, const RunOptions& options,
                                 unsigned jobs, Board* fresh);

// Of a worker that answers with results_to_json of its one result.
Result result_of(const Trial& trial, const WorkerOutcome& outcome, const Limits& limits);

// To a tenth of a millisecond.
double wall_ms_since(std::chrono::steady_clock::time_point start);

}  // namespace avrhil
