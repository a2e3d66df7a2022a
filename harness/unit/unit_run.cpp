#include "harness/unit/unit_run.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <utility>

#include "harness/bench/whereabouts.hpp"
#include "harness/support/escape.hpp"
#include "harness/support/lines.hpp"
#include "harness/unit/test_finder.hpp"
#include "simulator/mcu/cpu/instruction.hpp"
#include "simulator/support/scoped_value.hpp"
#include "simulator/support/text_file.hpp"
#include "simulator/terminal/serial_line.hpp"

namespace avrhil::unit {
namespace {

using namespace std::chrono_literals;

constexpr Duration look_interval = 20ms;
constexpr Duration silence_after_summary = 100ms;
constexpr Duration longest_talk_after_summary = 1s;
constexpr Cycles frames_drained = 300;
constexpr std::size_t longest_source_line = 200;
const char* const whole_run = "(the test run)";

// Hands the serial output to a reader, a line at a time.
class LineFeed {
 public:
  LineFeed(Board& board, TestOutput& output, const std::function<void(const std::string&)>& show)
      : serial_(board.serial()), output_(output), show_(show) {}

  void take_lines() {
    const std::string& text = serial_.output();
    for (; searched_ < text.size() && !output_.is_over(); ++searched_) {
      if (text[searched_] == '\n' || text[searched_] == '\r') {
        take_line();
      }
    }
  }

  void take_rest() {
    take_lines();
    if (start_ < serial_.output().size() && !output_.is_over()) {
      take_line();
    }
  }

 private:
  void take_line() {
    const std::string& text = serial_.output();
    const std::size_t start = std::exchange(start_, searched_ + 1);
    const bool ends_pair = start == searched_ && start > 0 && text[start - 1] != text[start];
    if (!std::exchange(has_ended_pair_, ends_pair && !has_ended_pair_) && ends_pair) {
      return;
    }
    const std::string line = text.substr(start, searched_ - start);
    show_(plain_line(line));
    output_.read_line(line, serial_.output_times().at(std::min(searched_, text.size() - 1)));
  }

  const SerialLine& serial_;
  TestOutput& output_;
  const std::function<void(const std::string&)>& show_;
  std::size_t start_ = 0;
  std::size_t searched_ = 0;
  bool has_ended_pair_ = false;  // of a carriage return and a line feed
};

// A crash leaves the latest results in the firmware's own buffer. So the program is parked in an
// empty loop, its interrupt sends them, and the board is put back.
void hear_buffered_output(Board& board, LineFeed& feed) {
  constexpr std::uint32_t stack_pointer = 0x5d;
  constexpr std::uint32_t status_register = 0x5f;
  constexpr std::uint8_t interrupts_on = 0x80;
  const ChipFacts& chip = board.chip();
  const SavedBoard saved = board.save();
  const ScopedValue unheard(board.trace().is_replaying, true);
  const std::uint32_t parking = chip.flash_bytes - 2;
  const std::uint32_t ram_end = chip.ram_start + chip.ram_bytes - 1;
  board.diagnostics().dismiss_fault();
  Mcu& mcu = board.mcu();
  mcu.write_flash(parking, 0xff);  // rjmp .-2
  mcu.write_flash(parking + 1, 0xcf);
  mcu.set_program_counter(parking);
  mcu.poke(stack_pointer + 1, static_cast<std::uint8_t>(ram_end >> 8));
  mcu.poke(stack_pointer, static_cast<std::uint8_t>(ram_end));
  mcu.poke(status_register, interrupts_on);
  board.run_until(board.now() + frames_drained * board.serial().frame_cycles());
  feed.take_rest();
  board.restore(saved);
}

bool is_in_empty_loop(const Board& board) {
  const std::vector<std::uint8_t>& flash = board.chip_memory().flash;
  const auto word_at = [&](std::size_t address) {
    return static_cast<std::uint16_t>(flash[address % flash.size()] |
                                      flash[(address + 1) % flash.size()] << 8);
  };
  const std::uint32_t at = board.mcu().program_counter();
  const Instruction instruction = decode(word_at(at), word_at(at + 2), at);
  return instruction.op == Op::jmp && instruction.k == at;
}

void judge_end(Bench& bench, const TestOutput& output, const std::string& running,
               const std::string& not_reached) {
  bench.firmware().check_for_abort();
  const bool is_halted = bench.board().mcu().state() == CpuState::halted;
  // An empty loop is how many programs end, but any other may be a hang between two groups.
  const bool rests = is_halted || is_in_empty_loop(bench.board());
  const bool has_more = output.has_summary() && !not_reached.empty() && !rests;
  if (!output.is_over() && (output.is_open() || !running.empty() || has_more)) {
    std::vector<FailureRow> rows{
        {"observed", is_halted ? "the firmware halted before the summary"
                               : "still running after " + format_duration(bench.now())}};
    if (has_more && running.empty()) {
      rows.push_back({"note", not_reached + " is in the image, and has not run"});
    }
    if (!is_halted) {
      rows.push_back({"note", "tests that need longer can have --timeout MS"});
    }
    bench.fail("the tests to reach their end", std::move(rows));
  }
  if (output.tests().empty()) {
    const bool was_silent = bench.board().serial().output().empty();
    throw InputError(fmt::format(
        "no test was seen: {}; the firmware is {}",
        output.has_summary() ? "the summary counts none"
        : was_silent ? "nothing came from the serial port; Unity prints with putchar, which goes "
                       "nowhere until UNITY_OUTPUT_CHAR or stdout is set up"
                     : "the serial output is not that of Unity, AUnit or ArduinoUnit",
        describe_whereabouts(bench.board())));
  }
  bench.expect(true, "the tests to reach their end");
  bench.finish();
}

std::string source_line(const SourcePlace& place) {
  try {
    const std::string text = read_text_file(place.file, {});
    const std::string_view rest = from_line(text, place.line);
    std::string line(rest.substr(0, std::min(rest.find('\n'), longest_source_line)));
    return printable_line(line.erase(0, line.find_first_not_of(" \t")));
  } catch (const InputError&) {
    return "";
  }
}

}  // namespace

UnitRun::UnitRun(Duration timeout, std::function<void(const std::string&)> show)
    : timeout_(timeout),
      show_(std::move(show)),
      declarations_{{.name = whole_run, .points = 0, .bench = {.timeout = timeout}}} {}

void UnitRun::run(std::size_t /*index*/, Bench& bench, const Params& /*params*/) const {
  Board& board = bench.board();
  TestFinder finder(board);
  TestOutput output(finder.hints(), bench.cycles(timeout_));
  LineFeed feed(board, output, show_);
  const auto note_outcome = [&] {
    feed.take_lines();
    const bool has_ended_well =
        (output.has_doubtful_summary() || (output.has_summary() && !output.is_open())) &&
        !board.diagnostics().fatal_fault();
    if (output.is_over() || has_ended_well) {
      feed.take_rest();
    } else {
      hear_buffered_output(board, feed);
    }
    if (!finder.has_tests_left().value_or(false)) {
      output.believe_summary();
    }
    outcome_ = {};
    Cycles began = 0;
    const auto complete = [&](UnitTest test) {
      test.place.file = finder.real_file(test.place.file);
      const Cycles end = std::min(test.ended_at, board.now());
      const Cycles taken = end - std::exchange(began, end);
      return Found{test, finder.declaration_of(test.name), board.clock().milliseconds(taken)};
    };
    for (const UnitTest& test : output.tests()) {
      outcome_.tests.push_back(complete(test));
    }
    outcome_.broken_off = complete({.name = finder.running_test(output),
                                    .output = output.unclaimed_output(),
                                    .ended_at = board.now()});
  };
  try {
    const Cycles deadline = bench.cycles(timeout_);
    Cycles busy_at = 0;
    while (!output.is_over() && board.now() < deadline && !board.mcu().is_finished()) {
      bench.run_to(std::min(deadline, bench.after(look_interval)));
      feed.take_lines();
      // The last test's result and the true summary may still be on their way.
      const Cycles silence = board.now() - board.serial().output_ended_at();
      if (!output.has_doubtful_summary() || finder.has_tests_left().value_or(true)) {
        busy_at = board.now();
      } else if (silence > bench.cycles(silence_after_summary) ||
                 board.now() - busy_at > bench.cycles(longest_talk_after_summary)) {
        output.believe_summary();
      }
    }
  } catch (const ScenarioFailed&) {
    note_outcome();
    throw;
  }
  note_outcome();
  judge_end(bench, output, outcome_.broken_off.test.name, finder.test_not_reached(output));
}

std::vector<Result> UnitRun::results(const Result& whole) const {
  std::vector<Result> results;
  std::map<std::string, int> times_named;
  const auto add = [&](const Found& found) -> Result& {
    const UnitTest& test = found.test;
    // Unity prints the line of RUN_TEST for a pass, and that of the assertion for the rest.
    const bool is_as_printed =
        found.declaration.file.empty() || (test.status == Status::passed && test.place.line > 0);
    const SourcePlace& place = is_as_printed ? test.place : found.declaration;
    Result& result = results.emplace_back();
    result.suite = whole.suite;
    result.name = printable_line(test.name.empty() ? whole_run : test.name);
    if (const int times = ++times_named[result.name]; times > 1) {
      result.name += fmt::format(" ({})", times);
    }
    result.file = place.file.empty() ? whole.file : printable_line(place.file);
    result.line = place.line;
    result.seed = whole.seed;
    result.index = results.size() - 1;
    result.status = test.status;
    result.simulated_ms = found.milliseconds;
    result.trace_digest = whole.trace_digest;
    result.notice = whole.notice;
    result.memory = whole.memory;
    result.serial = printable(test.output);
    for (const auto& [name, text] : whole.attachments) {
      result.attachments[name] = results.size() == 1 ? text : "";
    }
    return result;
  };
  for (const Found& found : outcome_.tests) {
    Result& result = add(found);
    result.message = printable(found.test.message);
    if (result.status == Status::failed) {
      result.message = result.message.empty() ? "the test failed" : result.message;
      result.failed_file = printable_line(found.test.place.file);
      result.failed_line = found.test.place.line;
      result.failed_source = source_line(found.test.place);
    } else if (result.status == Status::skipped && result.message.empty()) {
      result.message = "ignored";
    }
  }
  if (whole.is_bad()) {
    Result& result = add(outcome_.broken_off);
    result.status = whole.status;
    result.message = whole.message;
    result.details = whole.details;
    // The rows about scenarios and wiring say nothing here.
    std::erase_if(result.details, [](const ResultDetail& row) {
      return row.label == "likely" || row.text.starts_with("if this is meant");
    });
    if (outcome_.broken_off.test.name.empty() && !outcome_.tests.empty() &&
        !result.details.empty()) {
      result.details.push_back({"after", printable_line(outcome_.tests.back().test.name)});
    }
  }
  for (const ResultWarning& warning : whole.warnings) {
    const auto during = std::ranges::find_if(results, [&, end = 0.0](const Result& each) mutable {
      return (end += each.simulated_ms) >= warning.at_ms;
    });
    (during == results.end() ? results.back() : *during).warnings.push_back(warning);
  }
  return results;
}

}  // namespace avrhil::unit
