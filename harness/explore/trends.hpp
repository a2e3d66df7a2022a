// Tells whether a step that is repeated keeps moving some byte one way, as it does a counter.
#pragma once

#include <cstdint>
#include <vector>

#include "harness/explore/probe.hpp"

namespace avrhil::explore {

class Trends {
 public:
  Trends(const Board& board, const Knowledge& knowledge);

  // After each repeat. Gives a feature for each counter that is about to wrap, or just has.
  std::vector<Feature> look();
  bool have_ended() const;

 private:
  struct Trend {
    std::uint8_t value;
    int moves = 0;  // in a row, and negative if they went down
  };

  std::vector<std::uint8_t> bytes() const;

  const Board& board_;
  const Knowledge& knowledge_;
  std::vector<Trend> trends_;
  int still_looks_ = 0;
};

}  // namespace avrhil::explore
