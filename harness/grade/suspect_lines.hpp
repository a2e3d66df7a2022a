// Lines of a student's source that compile, but seldom do what their writer meant.
#pragma once

#include <vector>

#include "harness/grade/source_advice.hpp"
#include "simulator/board/board_description.hpp"

namespace avrhil {

// The likeliest mistakes first, and only a few. `board` is null if the student was given no pins.
std::vector<QuotedLine> suspect_lines(const SourceTree& source, const BoardDescription* board);

}  // namespace avrhil
