// The tables of board.toml for displays, sensors and the other parts of coursework.
#pragma once

#include <vector>

#include "harness/config/board_entry.hpp"

namespace avrhil {

std::vector<BoardTable> coursework_tables();

}  // namespace avrhil
