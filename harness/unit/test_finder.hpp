// What the image and the chip's memory tell of the unit tests: where each is, and which is running.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "harness/unit/test_output.hpp"
#include "simulator/board/board.hpp"
#include "simulator/mcu/step_observer.hpp"

namespace avrhil::unit {

class TestFinder final : private StepObserver {
 public:
  explicit TestFinder(Board& board);
  ~TestFinder() override;
  TestFinder(const TestFinder&) = delete;
  TestFinder& operator=(const TestFinder&) = delete;

  OutputHints hints();
  // The name of the test that the chip is in, or was in at its fault. Empty if none is known.
  std::string running_test(const TestOutput& output) const;
  // One of Unity's tests, to judge by its name, that has never run. Empty if there is none.
  std::string test_not_reached(const TestOutput& output) const;
  // Whether AUnit or ArduinoUnit has tests on its list. Nothing if the image does not say.
  std::optional<bool> has_tests_left() const;
  // Where the test's function is. The file is empty when the image does not say.
  SourcePlace declaration_of(const std::string& test) const;
  // The file that is meant by one that was printed, perhaps behind other output.
  std::string real_file(const std::string& printed) const;

 private:
  const Function* function_of(const std::string& test) const;
  std::string text_at(std::uint32_t address) const;
  bool has_run(const Function& function) const;
  bool has_text(const std::string& text) const;
  std::uint32_t pointer_at(std::uint32_t address) const;
  std::string name_without_symbols() const;
  std::string interleaved_test_at(const SourcePlace& place) const;

  void stepped(const CpuStep& step, const std::uint8_t* registers) override;
  bool may_skip(Lap /*lap*/) override { return true; }
  void skipped(Lap /*lap*/, std::uint64_t /*times*/) override {}

  Board& board_;
  const Variable* unity_;  // its state, in a program that uses it
  const Variable* test_list_ = nullptr;
  std::string flash_;
  std::map<std::string, const Function*> arduino_tests_;
  std::vector<std::string> own_files_;
  std::vector<std::string> started_;
  std::uint32_t latest_name_ = 0;
};

}  // namespace avrhil::unit
