// How the bench fails a scenario: for a check, a fault or a wrong use.
#include <fmt/core.h>

#include <sstream>
#include <utility>

#include "harness/bench/bench.hpp"
#include "harness/bench/likely_causes.hpp"
#include "harness/bench/recent_events.hpp"
#include "harness/bench/rewinding.hpp"
#include "harness/bench/sweep_record.hpp"
#include "harness/bench/whereabouts.hpp"
#include "simulator/terminal/serial_line.hpp"

namespace avrhil {
namespace {

// A picture or a full screen is too much for a headline. The rows have all of it.
constexpr std::size_t longest_headline_row = 400;

std::string on_one_line(const std::string& text) {
  std::istringstream lines(text);
  std::string joined;
  for (std::string line; std::getline(lines, line);) {
    if (!joined.empty() && joined.size() + line.size() > longest_headline_row) {
      return joined + " / ...";
    }
    joined.append(joined.empty() || line.empty() ? "" : " / ").append(line);
  }
  return joined;
}

}  // namespace

void Bench::fail(const std::string& expected, std::vector<FailureRow> rows) {
  std::string message = "expected " + expected;
  for (const FailureRow& row : rows) {
    if (&row == &rows.front() || row.label == "observed") {
      message += fmt::format("; {}: {}", row.label, on_one_line(row.text));
    }
  }
  rows.insert(rows.begin(), {"expected", expected});
  fail({Failure::Kind::check, message, {}, {}, std::move(rows)});
}

void Bench::fail(const std::string& expected, const std::string& observed) {
  std::vector<FailureRow> rows;
  if (!observed.empty()) {
    rows.push_back({"observed", observed});
  }
  fail(expected, std::move(rows));
}

void Bench::fail(Failure failure, const Fault* fault) {
  const std::vector<ScriptPlace> places = locate();
  // What the interrupted call had seen so far is not why it failed.
  if (open_steps_ > 0 && failure.kind != Failure::Kind::check) {
    steps_.back().seen.reset();
  }
  failure.at = now();
  failure.place = places.front();
  std::string callers;
  for (std::size_t depth = 1; depth < places.size(); ++depth) {
    callers.append(depth > 1 ? "\n" : "").append(places[depth].text());
  }
  const bool is_explained =
      failure.kind != Failure::Kind::check && failure.kind != Failure::Kind::timeout;
  for (FailureRow& row :
       std::vector<FailureRow>{{"likely", is_explained ? "" : describe_likely_causes(*this)},
                               {"cut", state<SweepRecord>().cut},
                               {"called by", callers},
                               {"last", describe_recent_events(board_)},
                               {"firmware", fault != nullptr ? describe_place(board_, *fault)
                                                             : describe_whereabouts(board_)}}) {
    if (!row.text.empty()) {
      failure.rows.push_back(std::move(row));
    }
  }
  stop(std::make_exception_ptr(ScenarioFailed(std::move(failure))));
  std::rethrow_exception(stopped_);
}

void Bench::fail_for_timeout() {
  const Duration whole = time_of(timeout_ + state<Rewinding>().taken_back);
  const std::string timeout = format_duration(whole);
  const bool is_the_limit = !options_.timeout && whole < usual_timeout;
  fail({Failure::Kind::timeout,
        fmt::format("timed out after {} of simulated time", timeout),
        {},
        {},
        {{"expected", "the scenario to end within its timeout of " + timeout},
         {"observed", open_steps_ > 0 ? "still at: " + steps_.back().text : "it went on"},
         {"note", is_the_limit ? "that is the limit; raise it with --max-simulated-seconds"
                               : "a scenario that needs longer can have the option `timeout`"}}});
}

void Bench::refuse(const std::string& cause) {
  stop(std::make_exception_ptr(ScriptError(locate().front(), cause)));
  std::rethrow_exception(stopped_);
}

FailureRow Bench::too_early(const std::string& what, Cycles at,
                            const std::optional<Duration>& since) {
  std::string limit = "the end of the previous match";
  if (since) {
    limit = fmt::format("`since` ({})", format_time(*since));
  } else if (at < stimulus_at_) {
    limit = fmt::format("the latest stimulus ({}, at {})", stimulus_,
                        format_time(time_of(stimulus_at_)));
  }
  return {"earlier", fmt::format("{} did appear earlier, at {}, but that is before {}\n"
                                 "to count it, give the check a `since` time",
                                 what, format_time(time_of(at)), limit)};
}

void Bench::fail_for(const Fault& fault) {
  const std::string& kind = name_of(fault.kind);
  fail({Failure::Kind::fault,
        summarise_fault(board_, fault),
        {},
        {},
        {{"fault", fmt::format("{}: {}", kind, fault.message)},
         {"note", fmt::format(R"(if this is meant, give the scenario allow = {{ "{}" }})", kind)}}},
       &fault);
}

void Bench::judge_board() {
  if (const std::optional<Fault>& fault = board_.diagnostics().fatal_fault()) {
    fail_for(*fault);
  }
  if (const auto& mismatch = board_.serial().baud_mismatch()) {
    fail({Failure::Kind::baud,
          "baud rate mismatch: " + mismatch->message,
          {},
          {},
          {{"expected", fmt::format("{:.0f} baud, as the board says", mismatch->line)},
           {"observed", mismatch->message}}});
  }
}

}  // namespace avrhil
