// Grading as a person at a terminal sees it.
#pragma once

#include <chrono>
#include <filesystem>

#include "harness/grade/class_run.hpp"

namespace avrhil {

// A line for each submission and, on a terminal, a bar with the time left.
class ClassConsole {
 public:
  ClassConsole();
  ~ClassConsole();
  ClassConsole(const ClassConsole&) = delete;
  ClassConsole& operator=(const ClassConsole&) = delete;

  void show(const ClassProgress& progress, const Grade* grade,
            const std::vector<Criterion>& criteria);

 private:
  void clear_bar() const;
  void draw_bar(const ClassProgress& progress) const;

  bool has_bar_;
  std::size_t reused_ = 0;
  std::chrono::steady_clock::time_point start_;
};

void print_class_summary(const ClassGrades& grades, const std::filesystem::path& out);

}  // namespace avrhil
