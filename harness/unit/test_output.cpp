#include "harness/unit/test_output.hpp"

#include <fmt/core.h>
#include <re2/re2.h>

#include <algorithm>
#include <utility>

#include "simulator/support/error.hpp"

namespace avrhil::unit {
namespace {

constexpr std::size_t most_output_kept = 4096;
constexpr std::size_t most_assertions_kept = 20;
constexpr std::size_t longest_line_read = 2000;
// The same tests may be run for several settings, or for ever.
constexpr int most_repeats = 20;

// Firmware may print any bytes.
class Pattern : public RE2 {
 public:
  explicit Pattern(const char* text) : RE2(text, RE2::Latin1) {}
};

// The forms that Unity's options give, as "FILE:LINE:NAME:".
void undo_editor_prefix(std::string& line) {
  static const Pattern iar(R"re(<SRCREF line=(\d+) file="([^"]*)">(.*?)</SRCREF> )re");
  static const Pattern eclipse(R"(^([.!]*)\((.*?):(\d+)\) )");
  static const Pattern qt(R"(file://(.*?):(\d+) )");
  RE2::Replace(&line, iar, R"(\2:\1:\3:)");
  RE2::Replace(&line, eclipse, R"(\1\2:\3:)");
  RE2::Replace(&line, qt, R"(\1:\2:)");
}

struct UnityLine {
  SourcePlace place;
  std::string name;
  std::string verdict;
  std::string message;
};

// A name may hold "::", a message anything, and what tearDown prints may follow with no gap.
std::optional<UnityLine> split_unity_line(const std::string& line) {
  static const Pattern head(R"((.*):(\d{1,9}):((?:.*[^:])?))");
  static const Pattern tail(R"(:(PASS|FAIL(?:ED)?|IGNORE|INFO)(: ?| |)(.*))");
  std::optional<UnityLine> run_on;
  for (auto colon = line.find(':'); colon != std::string::npos; colon = line.find(':', colon + 1)) {
    UnityLine found;
    std::string gap;
    if (!RE2::FullMatch(line.substr(colon), tail, &found.verdict, &gap, &found.message) ||
        !RE2::FullMatch(line.substr(0, colon), head, &found.place.file, &found.place.line,
                        &found.name)) {
      continue;
    }
    if (!gap.empty() || found.message.empty()) {
      return found;
    }
    if (!run_on && found.verdict != "PASS") {
      run_on = found;
    }
  }
  return run_on;
}

bool is_same_test(const UnitTest& one, const UnitTest& other) {
  return one.name == other.name && one.status == other.status && one.place.file == other.place.file;
}

}  // namespace

std::string plain_line(std::string line) {
  static const Pattern colour("\x1b\\[[0-9;]*m");
  RE2::GlobalReplace(&line, colour, "");
  std::erase(line, '\r');
  return line;
}

void TestOutput::read_line(const std::string& whole_line, Cycles at) {
  now_ = at;
  std::string line = plain_line(whole_line);
  // A result stands at the start of a long message, or at the end of a long row of dots.
  if (line.size() > 2 * longest_line_read) {
    line.replace(longest_line_read, line.size() - 2 * longest_line_read, " ... ");
  }
  output_ += line + '\n';
  output_.erase(0, output_.size() - std::min(output_.size(), most_output_kept));
  if (!read_assertion(line) && !read_unity_result(line) && !read_start_or_summary(line)) {
    read_arduino_result(line);
  }
}

bool TestOutput::read_start_or_summary(const std::string& line) {
  static const Pattern fixture_start(R"(Unity test run (\d{1,9}) of (\d{1,9})$)");
  static const Pattern aunit_start(R"(TestRunner started on ([1-9]\d{0,8}) test\(s\)\.$)");
  static const Pattern unity_end(R"(^(\d{1,9}) Tests (\d{1,9}) Failures (\d{1,9}) Ignored)");
  static const Pattern aunit_end(R"(TestRunner summary: (\d{1,9}) passed, (\d{1,9}) failed, )"
                                 R"((\d{1,9}) skipped, (\d{1,9}) timed out)");
  static const Pattern arduino_unit_end(
      R"(Test summary: (\d{1,9}) passed, (\d{1,9}) failed, and (\d{1,9}) skipped)");
  Counts counted;
  std::uint64_t other = 0;
  if (int run = 0, runs = 0; RE2::PartialMatch(line, fixture_start, &run, &runs)) {
    is_fixture_ = is_open_ = true;
    runs_to_come_ = runs - run;
  } else if (RE2::PartialMatch(line, aunit_start, &tests_announced_)) {
    is_open_ = true;
  } else if (RE2::PartialMatch(line, unity_end, &other, &counted.failed, &counted.skipped)) {
    counted.passed = other - std::min(other, counted.failed + counted.skipped);
    end_round(counted);
  } else if (RE2::PartialMatch(line, aunit_end, &counted.passed, &counted.failed, &counted.skipped,
                               &other) ||
             RE2::PartialMatch(line, arduino_unit_end, &counted.passed, &counted.failed,
                               &counted.skipped)) {
    counted.failed += other;
    // A test's own output may look like a summary.
    if (counted.passed + counted.failed + counted.skipped < tests_announced_) {
      return false;
    }
    doubtful_summary_ = counted;
    is_open_ = true;
  } else {
    return false;
  }
  return true;
}

void TestOutput::believe_summary() {
  if (doubtful_summary_) {
    end_round(*std::exchange(doubtful_summary_, std::nullopt));
    is_over_ = true;
  }
}

bool TestOutput::read_unity_result(std::string line) {
  static const Pattern time(R"( \(\d+ ms\)$)");
  static const Pattern announcement(R"(^((?:IGNORE_)?TEST\(\w+, \w+\)))");
  RE2::Replace(&line, time, "");
  if (RE2::PartialMatch(line, announcement, &announced_)) {
    is_open_ = true;
    line.erase(0, announced_.size());
    if (announced_.starts_with("IGNORE_")) {
      add({announced_, Status::skipped});
      return true;
    }
  }
  undo_editor_prefix(line);
  const std::optional<UnityLine> found = split_unity_line(line);
  if (!found) {
    const bool has_passed = !announced_.empty() && line.ends_with(" PASS");
    if (has_passed) {
      add({announced_, Status::passed});
    }
    return has_passed;
  }
  if (found->verdict != "INFO") {
    const Status status = found->verdict == "PASS"     ? Status::passed
                          : found->verdict == "IGNORE" ? Status::skipped
                                                       : Status::failed;
    UnitTest test{found->name.empty() ? announced_ : found->name, status, "", found->place};
    test.message = status == Status::passed ? "" : found->message;
    if (test.name.starts_with("TEST(")) {
      test.place.file.erase(0, test.place.file.find_first_not_of(".!"));
    }
    add(std::move(test));
  }
  return true;
}

bool TestOutput::read_assertion(const std::string& line) {
  static const Pattern aunit(R"((.*?):(\d{1,9}): ((?:Assertion|Status) (\w+).*))");
  static const Pattern arduino_unit(
      R"(.*?(Assertion (\w+): .*), file (.*?), line (\d{1,9})( \[.*\]|)\.)");
  Assertion found;
  std::string outcome;
  std::string message;
  if (!RE2::FullMatch(line, arduino_unit, &found.text, &outcome, &found.place.file,
                      &found.place.line, &message) &&
      !RE2::FullMatch(line, aunit, &found.place.file, &found.place.line, &found.text, &outcome)) {
    return false;
  }
  // The message of a Unity test may quote one.
  if (split_unity_line(line)) {
    return false;
  }
  is_open_ = true;
  found.text += message;
  if (outcome != "passed" && assertions_.size() < most_assertions_kept) {
    assertions_.push_back(std::move(found));
  }
  return true;
}

void TestOutput::read_arduino_result(const std::string& line) {
  static const Pattern result(R"(Test (\S+) (passed|failed|skipped|timed out)\.$)");
  UnitTest test;
  std::string verdict;
  if (!RE2::PartialMatch(line, result, &test.name, &verdict)) {
    return;
  }
  // The tests have begun again, or the program only talks on.
  if (doubtful_summary_ && has_result_for(test.name)) {
    believe_summary();
    return;
  }
  if (doubtful_summary_ && verdict == "passed" && !hints_.may_be_test(test.name)) {
    return;
  }
  doubtful_summary_.reset();
  test.status = verdict == "passed"    ? Status::passed
                : verdict == "skipped" ? Status::skipped
                                       : Status::failed;
  for (Assertion& assertion : std::exchange(assertions_, {})) {
    const std::string owner =
        hints_.interleaved_test_at ? hints_.interleaved_test_at(assertion.place) : "";
    if (!owner.empty() && owner != test.name && !has_result_for(owner)) {
      assertions_.push_back(std::move(assertion));
    } else if (test.status != Status::passed) {
      test.place = test.message.empty() ? assertion.place : test.place;
      test.message += (test.message.empty() ? "" : "\n") + assertion.text;
    }
  }
  if (verdict == "timed out" && test.message.empty()) {
    test.message = "it timed out, by the limit of its own test runner";
  }
  add(std::move(test));
}

void TestOutput::add(UnitTest test) {
  if (tests_.size() == most_tests) {
    throw LimitError(fmt::format("the firmware reports more than {} tests", most_tests));
  }
  test.output = std::exchange(output_, {});
  test.ended_at = now_;
  tests_.push_back(std::move(test));
  announced_.clear();
  is_open_ = true;
}

bool TestOutput::has_result_for(const std::string& name) const {
  const std::size_t from = is_open_ ? round_start_ : previous_round_start_;
  return std::any_of(tests_.begin() + static_cast<std::ptrdiff_t>(from), tests_.end(),
                     [&](const UnitTest& test) { return test.name == name; });
}

void TestOutput::Counts::count(Status status) {
  ++(status == Status::passed ? passed : status == Status::skipped ? skipped : failed);
}

TestOutput::Counts TestOutput::seen_in_round() const {
  Counts seen;
  for (std::size_t index = round_start_; index < tests_.size(); ++index) {
    seen.count(tests_[index].status);
  }
  return seen;
}

// A line is only a test's own output if the image lacks its name, and the summary adds up exactly
// without it. Either alone could lose a real failure.
void TestOutput::drop_look_alikes(const Counts& counted) {
  const auto round = tests_.begin() + static_cast<std::ptrdiff_t>(round_start_);
  std::vector<UnitTest> real;
  Counts alone;
  Counts with_earlier = previous_.value_or(Counts());
  std::string output;
  for (auto test = round; test != tests_.end(); ++test) {
    output += test->output;
    if (hints_.may_be_test(test->name)) {
      real.emplace_back(*test).output = std::exchange(output, {});
      alone.count(test->status);
      with_earlier.count(test->status);
    }
  }
  if (!real.empty() && counted != seen_in_round() &&
      (counted == alone || counted == with_earlier)) {
    tests_.erase(round, tests_.end());
    tests_.insert(tests_.end(), real.begin(), real.end());
  }
}

// A fixture's passes print no name, and a setting of the others can silence any result.
void TestOutput::add_silent_tests(const Counts& counted) {
  Counts seen = seen_in_round();
  const std::vector<std::string> started =
      hints_.started_tests ? hints_.started_tests() : std::vector<std::string>();
  is_open_ = true;
  // With a failure unaccounted for, nobody knows which of them passed.
  for (; started_tests_used_ < started.size() && seen.failed >= counted.failed;
       ++started_tests_used_) {
    const std::string& name = started[started_tests_used_];
    const bool is_ignored = name.starts_with("IGNORE_");
    std::uint64_t& count = is_ignored ? seen.skipped : seen.passed;
    if (has_result_for(name)) {
      continue;
    }
    if (count >= (is_ignored ? counted.skipped : counted.passed)) {
      break;
    }
    ++count;
    add({name, is_ignored ? Status::skipped : Status::passed});
  }
  const auto add_unnamed = [&](std::uint64_t have, std::uint64_t wanted, Status status) {
    for (; have < wanted; ++have) {
      add({fmt::format("unnamed {} test {}", name_of(status), have + 1), status,
           status == Status::passed ? "" : "the summary counts it, and no line names it"});
    }
  };
  add_unnamed(seen.failed, counted.failed, Status::failed);
  add_unnamed(seen.skipped, counted.skipped, Status::skipped);
  add_unnamed(seen.passed, counted.passed, Status::passed);
}

void TestOutput::end_round(Counts counted) {
  drop_look_alikes(counted);
  const Counts as_printed = counted;
  const Counts seen = seen_in_round();
  // Without a new UNITY_BEGIN, the counts go on from those of the summary before.
  if (previous_ && !is_fixture_ &&
      counted == Counts{previous_->passed + seen.passed, previous_->failed + seen.failed,
                        previous_->skipped + seen.skipped}) {
    counted = seen;
  }
  add_silent_tests(counted);
  const auto round = tests_.begin() + static_cast<std::ptrdiff_t>(round_start_);
  const auto previous_round = tests_.begin() + static_cast<std::ptrdiff_t>(previous_round_start_);
  const bool is_repeat =
      previous_ && ((round == tests_.end() && as_printed == previous_) ||
                    std::equal(previous_round, round, round, tests_.end(), is_same_test));
  const Cycles lasted = now_ - std::exchange(summary_at_, now_);
  repeats_ = is_repeat ? repeats_ + 1 : 0;
  if (is_repeat) {
    tests_.erase(round, tests_.end());
    is_over_ = runs_to_come_ == 0 && !tests_.empty() && !is_fixture_ &&
               (repeats_ >= most_repeats || now_ + 2 * lasted > deadline_);
  } else if (round != tests_.end()) {
    previous_round_start_ = std::exchange(round_start_, tests_.size());
  }
  previous_ = as_printed;
  is_open_ = is_fixture_ = false;
  announced_.clear();
  output_.clear();
}

}  // namespace avrhil::unit
