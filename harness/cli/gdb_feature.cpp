// `avrhil run --gdb PORT`.
#include <fmt/core.h>

#include <memory>

#include "harness/bench/bench.hpp"
#include "harness/bench/rewinding.hpp"
#include "harness/cli/run_feature.hpp"
#include "harness/gdb/gdb_server.hpp"

namespace avrhil {
namespace {

std::string describe_failure(const Result& result) {
  const std::string place = result.failed_file.empty()
                                ? ""
                                : fmt::format(" at {}:{}", result.failed_file, result.failed_line);
  return fmt::format("the scenario failed{}: {}", place, result.message);
}

void debug_with_gdb(const Arguments& arguments, RunPlan& plan) {
  const auto port = arguments.number("--gdb", 0, UINT16_MAX);
  if (!port) {
    return;
  }
  const auto server = std::make_shared<GdbServer>(static_cast<std::uint16_t>(*port));
  plan.options.in_this_process = true;
  plan.options.jobs = 1;
  plan.build.debug = true;
  plan.before.emplace_back([server](const std::vector<Suite>& suites) {
    fmt::print(stderr, "avrhil: {}\n", server->invitation(suites.at(0).image->path));
  });
  plan.options.observers.push_back({
      .started =
          [server](Bench& bench, const Result& result) {
            server->attach(bench.board(), fmt::format("scenario: {} › {} (seed {})", result.suite,
                                                      result.name, result.seed));
            // gdb can go backwards only as far as the latest restore.
            bench.state<Rewinding>().listeners.push_back(
                {[] {}, [server, &board = bench.board()] { server->attach(board, ""); }});
          },
      .finished =
          [server](Bench&, Result& result) {
            if (result.status == Status::failed) {
              server->stop_at_failure(describe_failure(result));
            }
            server->release_board();
          },
  });
  plan.after.emplace_back([server](const RunResults& run) { server->finish(exit_status(run)); });
}

RunFeature gdb_feature() {
  return {{{.name = "--gdb",
            .value = "PORT",
            .help = "Wait for avr-gdb on 127.0.0.1:PORT, and stop there at a fault or a failed "
                    "check; 0 takes any free port"}},
          debug_with_gdb};
}

const AddRunFeature gdb_added(60, gdb_feature);

}  // namespace
}  // namespace avrhil
