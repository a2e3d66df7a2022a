// What a student is told. Every file that is meant for one is made from this alone.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "harness/grade/grade_json.hpp"
#include "harness/grade/source_advice.hpp"
#include "harness/grade/wiring_table.hpp"

namespace avrhil {

// Of a hidden scenario, only the name, the status, the points and the hint are filled in.
struct ScenarioFeedback {
  std::string name;
  Status status = Status::skipped;
  std::optional<double> points;
  double max_points = 0;
  std::string hint;
  std::string summary;  // what was done, what should have followed, and what the board did
  std::vector<std::string> details;
  std::string picture;  // an SVG element
  std::string events;
  QuotedLine line;
  std::string variables;
  std::string serial;
};

struct Feedback {
  std::string name;
  std::string suite;
  GradeStatus status = GradeStatus::error;
  std::optional<double> score;
  double max_score = 0;
  std::string explanation;
  std::string advice;   // on a build error
  std::string message;  // the compiler's
  std::vector<std::string> warnings;
  std::vector<QuotedLine> suspects;
  std::vector<ScenarioFeedback> scenarios;
  std::vector<WiringRow> wiring;
  std::string stray_pins;  // a sentence
};

// All that grading has learnt of a submission.
struct Findings {
  GradeRecord record;
  SourceTree source;
  std::optional<BoardDescription> board;  // that it ran on
  RunResults run;                         // with what moment_observer() attached
  std::string advice;                     // to follow the explanation of a build error
  bool is_about_hand_in = false;          // an error's message is fit for the student
};

Feedback feedback_on(const Findings& findings, const std::string& suite,
                     const std::vector<Criterion>& criteria);

// "passed", "failed", "not judged" or "not run".
std::string verdict_word(Status status);

// One file that works offline, and says nothing of other students.
std::string feedback_page(const Feedback& feedback);
// What was not judged gets no score, which Gradescope shows as a fault of the autograder.
std::string gradescope_json(const Feedback& feedback);

}  // namespace avrhil
