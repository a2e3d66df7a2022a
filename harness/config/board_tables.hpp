// Reads the tables of parts in board.toml.
#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "harness/config/pin_claims.hpp"
#include "harness/document/value.hpp"
#include "simulator/board/board_description.hpp"

namespace avrhil {

struct BoardTable {
  std::string name;  // "led", for [led]
  std::function<std::shared_ptr<const PartSpec>(const document::Value& line)> spec_of;
};

// One for each of the specs that has a wiring.
std::vector<BoardTable> spec_tables(const std::vector<std::shared_ptr<const PartSpec>>& specs);

// Adds the parts of `document` to a board that already has its pinout.
void read_part_tables(const document::Value& document, const std::vector<BoardTable>& tables,
                      PinClaims& claims, BoardDescription& board);

}  // namespace avrhil
