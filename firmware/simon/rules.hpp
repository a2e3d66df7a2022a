// The rules of Simon: the series, the joker and the score. They touch no register.
#pragma once

#include <stdint.h>

#include "firmware/hal/random.hpp"

namespace simon {

enum class Colour : uint8_t { green, red, blue, yellow };
constexpr uint8_t colour_count = 4;
constexpr uint8_t winning_length = 99;

char letter_of(Colour colour);

// What the player entered. The first five are in the order of the buttons.
enum class Entry : uint8_t { green, red, blue, yellow, joker, invalid, blank };

Entry entry_for_key(char key);

enum class Verdict : uint8_t { right, round_won, game_won, wrong, joker_refused, invalid_key };

class Game {
 public:
  void start_round(hal::Random& random);
  Verdict enter(Entry entry);

  uint8_t length() const { return length_; }
  Colour series(uint8_t index) const { return series_[index]; }
  // The colours entered in this round, a wrong one included.
  uint8_t entry_count() const { return entry_count_; }
  Colour entry(uint8_t index) const;
  Colour last_entry() const { return last_entry_; }
  uint8_t score() const { return score_; }

 private:
  Colour series_[winning_length] = {};
  Colour last_entry_ = Colour::green;
  uint8_t length_ = 0;
  uint8_t entry_count_ = 0;
  uint8_t score_ = 0;
  bool joker_used_ = false;
};

}  // namespace simon
