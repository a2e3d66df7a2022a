// The last things that happened on a board, as a person at it would tell them.
#pragma once

#include <string>

#include "simulator/board/board.hpp"

namespace avrhil {

// A line each, oldest first: `19.206 s  buzzer main 110 Hz for 600 ms`. Empty when nothing
// happened.
std::string describe_recent_events(const Board& board);

}  // namespace avrhil
