// Reads the tables of parts in board.toml, and sees that no two parts clash on a pin.
#pragma once

#include <vector>

#include "harness/config/board_entry.hpp"
#include "harness/config/toml_value.hpp"

namespace avrhil {

// Adds the parts of `document` to a board that already has its pinout.
void read_part_tables(const TomlValue& document, const std::vector<BoardTable>& tables,
                      BoardDescription& board);

}  // namespace avrhil
