// Reads what Unity, AUnit and ArduinoUnit print, a line at a time.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "harness/result/result.hpp"

namespace avrhil::unit {

struct SourcePlace {
  std::string file;
  int line = 0;
};

struct UnitTest {
  std::string name;
  Status status = Status::passed;
  std::string message;
  SourcePlace place;   // as it was printed: of a failure's assertion, else of the test
  std::string output;  // the lines since the result before
  Cycles ended_at = 0;
};

// What the output does not say, and the image may.
struct OutputHints {
  // The tests of a Unity fixture that have started, in order, ignored ones too.
  std::function<std::vector<std::string>()> started_tests;
  // The test that holds this line, if it is one that takes turns with others.
  std::function<std::string(const SourcePlace&)> interleaved_test_at;
  // Every library keeps the name of a test as a text of its own.
  std::function<bool(const std::string& name)> may_be_test;
};

class TestOutput {
 public:
  static constexpr std::size_t most_tests = 10'000;

  TestOutput(OutputHints hints, Cycles deadline) : hints_(std::move(hints)), deadline_(deadline) {}

  // Throws LimitError beyond `most_tests`.
  void read_line(const std::string& line, Cycles at);

  // AUnit and ArduinoUnit print one summary, but a test may print its like. So it counts only once
  // this is called, and is forgotten if another test ends first.
  bool has_doubtful_summary() const { return doubtful_summary_.has_value(); }
  void believe_summary();

  const std::vector<UnitTest>& tests() const { return tests_; }
  bool has_result_for(const std::string& name) const;
  // The test whose name has been printed, and its result not yet.
  const std::string& announced() const { return announced_; }
  const std::string& unclaimed_output() const { return output_; }
  bool has_summary() const { return previous_.has_value(); }
  // Tests have begun that no summary has counted.
  bool is_open() const { return is_open_ || runs_to_come_ > 0; }
  // Nothing new can follow. Unity may always begin again.
  bool is_over() const { return is_over_; }

 private:
  struct Counts {
    std::uint64_t passed = 0;
    std::uint64_t failed = 0;
    std::uint64_t skipped = 0;

    void count(Status status);
    bool operator==(const Counts&) const = default;
  };
  struct Assertion {
    SourcePlace place;
    std::string text;
  };

  bool read_start_or_summary(const std::string& line);
  bool read_unity_result(std::string line);
  bool read_assertion(const std::string& line);
  void read_arduino_result(const std::string& line);
  void add(UnitTest test);
  Counts seen_in_round() const;
  void drop_look_alikes(const Counts& counted);
  void add_silent_tests(const Counts& counted);
  void end_round(Counts counted);

  OutputHints hints_;
  Cycles deadline_;
  std::vector<UnitTest> tests_;
  std::size_t round_start_ = 0;  // the first test after the latest summary
  std::size_t previous_round_start_ = 0;
  std::size_t started_tests_used_ = 0;
  std::optional<Counts> previous_;
  std::optional<Counts> doubtful_summary_;
  std::vector<Assertion> assertions_;
  std::string announced_;
  std::string output_;
  Cycles now_ = 0;
  std::uint64_t tests_announced_ = 0;  // by AUnit, as it starts
  Cycles summary_at_ = 0;
  int repeats_ = 0;  // rounds in a row that were the same as the one before
  int runs_to_come_ = 0;
  bool is_fixture_ = false;
  bool is_open_ = false;
  bool is_over_ = false;
};

// Without the codes that colour it, and the carriage return at its end.
std::string plain_line(std::string line);

}  // namespace avrhil::unit
