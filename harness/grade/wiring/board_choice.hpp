// Which Arduino a sketch was written for, where that is not the suite's.
#pragma once

#include <optional>

#include "harness/compile/source_tree.hpp"
#include "simulator/board/pinout.hpp"

namespace avrhil {

// A Nano, a Leonardo or a Mega, if `usual` is an Uno or one like it and the source needs that
// other.
std::optional<Pinout> other_board_for(const SourceTree& source, const Pinout& usual,
                                      const Limits& limits);

}  // namespace avrhil
