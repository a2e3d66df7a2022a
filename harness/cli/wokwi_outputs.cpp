// The files that Wokwi's own command line writes: --serial-log-file and --vcd-file.
#include "harness/bench/bench.hpp"
#include "harness/cli/run_feature.hpp"
#include "harness/host/output_file.hpp"
#include "harness/report/vcd.hpp"
#include "harness/runner/suite_files.hpp"
#include "simulator/terminal/serial_line.hpp"

namespace avrhil {
namespace {

constexpr const char* log_attachment = "serial-log";

// An attachment is text, and a log is any bytes: each travels as two letters.
std::string to_letters(const std::string& bytes) {
  std::string letters;
  for (const unsigned char byte : bytes) {
    letters += static_cast<char>('a' + (byte >> 4));
    letters += static_cast<char>('a' + (byte & 0xF));
  }
  return letters;
}

std::string from_letters(const std::string& letters) {
  std::string bytes;
  for (std::size_t place = 0; place + 1 < letters.size(); place += 2) {
    bytes += static_cast<char>((letters[place] - 'a') << 4 | (letters[place + 1] - 'a'));
  }
  return bytes;
}

// Where the flags are a test of their own, these files are of that test alone.
bool is_recorded(const std::string& scenario_file, const RunPlan& plan) {
  return !plan.flags_are_a_test || !is_script(scenario_file);
}

void add_serial_log(const std::string& path, RunPlan& plan) {
  const auto log = std::make_shared<std::string>();
  plan.options.observers.push_back({.finished =
                                        [&plan](Bench& bench, Result& result) {
                                          if (is_recorded(result.file, plan)) {
                                            result.attachments[log_attachment] =
                                                to_letters(bench.board().serial().output());
                                          }
                                        },
                                    .received =
                                        [log](Result& result) {
                                          *log += from_letters(result.attachments[log_attachment]);
                                          result.attachments.erase(log_attachment);
                                        }});
  plan.add_report(path, [log](const RunResults& /*run*/) { return *log; });
}

void add_vcd(const std::filesystem::path& path, RunPlan& plan) {
  plan.before.emplace_back([&plan](const std::vector<Suite>& suites) {
    std::uint64_t scenarios = 0;
    for (const Suite& suite : suites) {
      for (const Scenario& scenario : suite.scenarios) {
        scenarios += is_recorded(scenario.file, plan) ? 1 : 0;
      }
    }
    if (scenarios * plan.options.seeds != 1) {
      throw InputError("--vcd-file holds one scenario; --artifacts DIR writes a file for each");
    }
  });
  plan.options.observers.push_back({.finished = [path, &plan](Bench& bench, Result& result) {
    if (!is_recorded(result.file, plan)) {
      return;
    }
    Board& board = bench.board();
    OutputFile file(path);
    write_vcd({board.trace(), board.clock(), board.now()}, board,
              [&](std::string_view bytes) { file.write(bytes); });
    file.commit();
  }});
}

void plan_outputs(const Arguments& arguments, RunPlan& plan) {
  if (const auto path = arguments.text("--serial-log-file"); path && !path->empty()) {
    add_serial_log(*path, plan);
  }
  if (const auto path = arguments.text("--vcd-file")) {
    add_vcd(plan.claim_output(*path), plan);
  }
}

void outdate_outputs(const Arguments& arguments, StaleOutputs& stale) {
  stale.remove(arguments.texts("--serial-log-file"));
  stale.remove(arguments.texts("--vcd-file"));
}

RunFeature wokwi_outputs() {
  return {.options = {{.name = "--serial-log-file",
                       .value = "FILE",
                       .help = "Write the serial output of all the scenarios, in order",
                       .group = "Wokwi projects"},
                      {.name = "--vcd-file",
                       .value = "FILE",
                       .help = "Write the waveforms of the one scenario that runs",
                       .group = "Wokwi projects"}},
          .apply = plan_outputs,
          .outdate = outdate_outputs};
}

const AddRunFeature wokwi_outputs_added(71, wokwi_outputs);

}  // namespace
}  // namespace avrhil
