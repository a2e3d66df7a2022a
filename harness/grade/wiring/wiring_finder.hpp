// Finds the board that a submission was written for, and judges it on that.
#pragma once

#include <functional>
#include <set>
#include <string>
#include <vector>

#include "harness/compile/source_tree.hpp"
#include "harness/grade/rubric.hpp"
#include "harness/grade/wiring/board_draft.hpp"
#include "harness/grade/wiring/candidates.hpp"

namespace avrhil {

struct FoundWiring {
  std::string text;  // a board.toml
  BoardDescription board;
  RunResults run;
  std::string doubt;  // why the teacher has to decide, if so
  std::vector<std::string> assumptions;
};

class WiringFinder {
 public:
  // Throws InputError for a suite whose board is a diagram.
  explicit WiringFinder(const Rubric& rubric);

  // The rubric's, on another board if the source was written for that.
  Suite suite_for(const SourceTree& source) const;

  using Run = std::function<RunResults(const Suite&)>;
  // `suite` is that one, with the image and the path that the board will be written to.
  FoundWiring find(const Suite& suite, const SourceTree& source, const Run& run) const;

 private:
  BoardDraft draft_on(const Pinout& pinout) const;

  const Rubric& rubric_;
  BoardDraft draft_;
  std::set<std::string> named_;
  SuiteSkills skills_;
  bool may_change_colours_ = false;
};

}  // namespace avrhil
