// A board's wiring in words, beside what the firmware did with it.
#pragma once

#include <string>
#include <vector>

#include "harness/grade/pin_use.hpp"
#include "simulator/board/board_description.hpp"

namespace avrhil {

struct WiringRow {
  std::string part;    // "LED red"
  std::string pins;    // "D9", or "rs D12, e D11"
  std::string manner;  // "lit when HIGH"
  std::string unused;  // those of its pins that the firmware never set up
};

// The rail to which a resistor joins the net: "VCC", "GND", or nothing.
std::string pull_on(const BoardDescription& board, const std::string& net);

// With no usages, nothing counts as unused.
std::vector<WiringRow> wiring_rows(const BoardDescription& board, const PinUsages& usages = {});

// In one line, the parts that are not wired as on the other board.
std::string wiring_changes(const BoardDescription& board, const BoardDescription& other);

// The pins that the firmware set up and that have nothing on them: "D12 (as an output)".
std::vector<std::string> pins_with_no_part(const BoardDescription& board, const PinUsages& usages);

}  // namespace avrhil
