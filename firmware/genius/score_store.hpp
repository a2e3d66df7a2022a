// Keeps the score table in storage, safe from a power cut. docs/games.md gives the layout.
#pragma once

#include "score_table.hpp"

namespace genius {

// An empty table if the storage is blank or corrupt.
ScoreTable load_scores();
void save_scores(const ScoreTable& table);

}  // namespace genius
