// Tells whether a step that is repeated keeps moving some number one way, as it does a counter.
#pragma once

#include <cstdint>
#include <map>
#include <set>
#include <vector>

#include "harness/explore/state.hpp"

namespace avrhil::explore {

class Trends {
 public:
  Trends(Board& board, const Knowledge& knowledge);

  // After each repeat. Gives a feature for each counter that is about to wrap, or just has.
  std::vector<Feature> look();
  bool have_ended() const;
  // For a loop that has run in full: the counters that kept it going. After two such loops they no
  // longer keep one going.
  std::vector<Feature> spent() const;

 private:
  struct Trend {
    int moves = 0;  // in a row, and negative if they went down
    std::set<std::uint32_t> values;
  };

  // Those of the cells, and then the bytes of the EEPROM.
  State values() const;

  Board& board_;
  const Knowledge& knowledge_;
  State values_;
  std::map<std::uint32_t, Trend> trends_;
  int still_looks_ = 0;
};

}  // namespace avrhil::explore
