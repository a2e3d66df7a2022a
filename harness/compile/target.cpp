#include "harness/compile/target.hpp"

namespace avrhil {

BuildTarget target_of(const BoardDescription& board) {
  return {board.pinout.board.empty() ? board.pinout.mcu : board.pinout.board, board.clock};
}

BoardDescription board_of(const BuildTarget& target) {
  const std::string name = lower_case(target.name.value_or("uno"));
  BoardDescription board{name.starts_with("at") ? chip_pinout(name) : board_pinout(name)};
  board.clock = target.clock.value_or(board.pinout.clock);
  return board;
}

std::string key_of(const BoardDescription& board) {
  return board.pinout.board + ' ' + board.pinout.mcu + ' ' + std::to_string(board.clock);
}

}  // namespace avrhil
