#include "harness/grade/moment.hpp"

#include <fmt/core.h>
#include <re2/re2.h>

#include <algorithm>
#include <cstdlib>
#include <sstream>

#include "harness/bench/bench.hpp"
#include "harness/grade/moment_picture.hpp"

namespace avrhil {
namespace {

using namespace std::chrono_literals;

constexpr Duration before_stimulus = 4s;
constexpr Duration longest_window = 12s;

// The time that the failed check says that it is about.
std::optional<TimeWindow> stated_window(const Bench& bench, const Result& result) {
  static const RE2 form(R"(([\d.]+) s to ([\d.]+) s)");
  const Board& board = bench.board();
  const auto cycles = [&](double seconds) {
    return static_cast<Cycles>(
        std::min(seconds * board.description().clock, static_cast<double>(board.now())));
  };
  for (const ResultDetail& detail : result.details) {
    double from = 0;
    double to = 0;
    if (detail.label == "during" && RE2::FullMatch(detail.text, form, &from, &to)) {
      return TimeWindow{cycles(from), cycles(to)};
    }
  }
  return std::nullopt;
}

TimeWindow latest_window(Bench& bench) {
  const Cycles end = bench.board().now();
  return {std::max({bench.power().started_at(), end - bench.cycles(longest_window),
                    bench.stimuli_began_at() - bench.cycles(before_stimulus)}),
          end};
}

void note_place(const Board& board, Result& result) {
  const std::optional<Fault>& fault = board.diagnostics().fatal_fault();
  std::string prefix;
  for (const CallFrame& frame : fault ? fault->frames : board.mcu().frames()) {
    if (const CodePlace place = board.image().place_of(frame.address); place.own_code) {
      result.attachments.try_emplace(prefix + "file", place.file);
      result.attachments.try_emplace(prefix + "line", std::to_string(place.line));
      prefix = "caller_";
    }
  }
}

void note_variables(const Board& board, Result& result) {
  constexpr std::size_t most_variables = 100;
  static const RE2 plain(R"([A-Za-z]\w*)");
  std::size_t count = 0;
  for (const Variable& variable : board.image().variables) {
    const bool is_number = variable.size == 1 || variable.size == 2 || variable.size == 4;
    if (is_number &&
        variable.address + variable.size <= board.chip().ram_start + board.chip().ram_bytes &&
        RE2::FullMatch(variable.name, plain) && ++count <= most_variables) {
      std::uint32_t bits = 0;
      for (std::uint32_t byte = variable.size; byte-- > 0;) {
        bits = bits << 8 | board.mcu().peek(variable.address + byte);
      }
      result.attachments["variables"] +=
          fmt::format("{} {} {}\n", variable.name, variable.size, bits);
    }
  }
}

// "the press of ..." becomes "press number 5 of ...".
std::string counted_stimulus(Bench& bench) {
  static const RE2 press(R"re(the press (of button "(\w+)"))re");
  std::string rest;
  std::string name;
  const auto& steps = bench.steps();
  const Cycles start = bench.power().started_at();
  if (!RE2::FullMatch(bench.stimulus(), press, &rest, &name) || steps.empty() ||
      steps.front().begin > start) {
    return bench.stimulus();
  }
  const auto count = std::ranges::count_if(steps, [&](const ScriptStep& step) {
    return step.begin >= start && (step.text.starts_with("button." + name + ":press") ||
                                   step.text.starts_with("button." + name + ":down"));
  });
  return count > 1 ? fmt::format("press number {} {}", count, rest) : bench.stimulus();
}

void note_moment(Bench& bench, Result& result) {
  Board& board = bench.board();
  result.attachments["pins"] = usages_to_text(pin_usages(board));
  if (result.status != Status::failed) {
    return;
  }
  const std::optional<TimeWindow> stated = stated_window(bench, result);
  const TimeWindow window = stated ? *stated : latest_window(bench);
  const Lanes lanes(board, window);
  result.attachments["picture"] = lanes.picture();
  result.attachments["events"] = lanes.events();
  if (!stated) {
    result.attachments["stimulus"] =
        bench.stimulus() == "power on"
            ? bench.stimulus()
            : fmt::format("{} at {}", counted_stimulus(bench),
                          format_time(bench.time_of(bench.stimulus_at())));
    if (!bench.steps().empty() && bench.steps().back().failed &&
        bench.steps().back().begin > bench.stimuli_ended_at() + bench.cycles(50ms)) {
      result.attachments["check_began"] = format_time(bench.time_of(bench.steps().back().begin));
    }
  }
  // The chip has moved on if a later attempt followed.
  if (bench.stimulus_at() <= window.end) {
    note_place(board, result);
    note_variables(board, result);
  }
}

std::string attachment(const Result& result, const std::string& name) {
  const auto found = result.attachments.find(name);
  return found == result.attachments.end() ? "" : found->second;
}

}  // namespace

RunObserver moment_observer() {
  return {.finished = note_moment};
}

Moment moment_of(const Result& result) {
  Moment moment{attachment(result, "stimulus"),
                attachment(result, "picture"),
                attachment(result, "events"),
                attachment(result, "file"),
                std::atoi(attachment(result, "line").c_str()),
                attachment(result, "check_began")};
  moment.caller_file = attachment(result, "caller_file");
  moment.caller_line = std::atoi(attachment(result, "caller_line").c_str());
  std::istringstream words(attachment(result, "variables"));
  for (VariableValue value; words >> value.name >> value.size >> value.bits;) {
    moment.variables.push_back(value);
  }
  return moment;
}

PinUsages pin_usages_in(const std::vector<Result>& results) {
  PinUsages usages;
  for (const Result& result : results) {
    add_usages(attachment(result, "pins"), usages);
  }
  return usages;
}

}  // namespace avrhil
