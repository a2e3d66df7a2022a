// Finds the board that a submission was written for, and judges it on that.
#pragma once

#include <functional>
#include <set>
#include <string>
#include <vector>

#include "harness/compile/source_tree.hpp"
#include "harness/grade/rubric.hpp"
#include "harness/grade/wiring/board_draft.hpp"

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

  using Run = std::function<RunResults(const Suite&)>;
  // `suite` has the image, and the path that the board will be written to.
  FoundWiring find(const Suite& suite, const SourceTree& source, const Run& run) const;

 private:
  const Rubric& rubric_;
  BoardDraft draft_;
  std::set<std::string> named_;
};

}  // namespace avrhil
