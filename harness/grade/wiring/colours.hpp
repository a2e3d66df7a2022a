// How many colours, each an LED and its button, a game was written for.
#pragma once

#include <cstddef>
#include <vector>

#include "harness/grade/wiring/board_draft.hpp"
#include "harness/grade/wiring/pin_survey.hpp"
#include "harness/grade/wiring/source_names.hpp"

namespace avrhil {

// The suite's board with that many colours. Where the program leaves a doubt, the board with the
// suite's own number follows. A colour that is set up counts, even if the game never shows it.
std::vector<BoardDraft> drafts_by_colours(const BoardDraft& draft, std::vector<PinHabits> pins,
                                          const SourceNames& names);

}  // namespace avrhil
