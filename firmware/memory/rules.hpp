// The rules of Memory: dealing, flipping and the allowance of misses. They touch no register.
#pragma once

#include <stdint.h>

#include "firmware/hal/random.hpp"
#include "firmware/memory/settings.hpp"

namespace memory {

struct Card {
  uint8_t shape;
  uint8_t colour;

  bool operator==(const Card& other) const {
    return shape == other.shape && colour == other.colour;
  }
};

// Fills `cards` with twice `pair_count` shuffled cards, as unlike as they can be.
void deal(Card* cards, uint8_t pair_count, hal::Random& random);

uint8_t pair_count_of(const Difficulty& difficulty);
// How many misses a game forgives.
uint8_t allowance_of(const Difficulty& difficulty);

enum class Flip : uint8_t { ignored, first, match, miss };

// Cards are numbered from 0, row by row.
constexpr uint8_t no_card = 0xFF;

class Game {
 public:
  void start(const Difficulty& difficulty, hal::Random& random);
  // After a miss every flip is ignored until turn_back().
  Flip flip(uint8_t index);
  void turn_back();

  uint8_t columns() const { return columns_; }
  uint8_t rows() const { return rows_; }
  Card card(uint8_t index) const { return cards_[index]; }
  bool is_face_up(uint8_t index) const { return face_up_[index]; }
  uint8_t first_turned() const { return first_; }

  uint8_t pair_count() const { return columns_ * rows_ / 2; }
  uint8_t pairs_found() const { return pairs_found_; }
  uint8_t allowance() const { return allowance_; }
  uint8_t misses() const { return misses_; }
  uint8_t attempts_left() const { return is_lost() ? 0 : allowance_ - misses_; }
  bool is_won() const { return pairs_found_ == pair_count(); }
  bool is_lost() const { return misses_ > allowance_; }

 private:
  Card cards_[most_cards] = {};
  bool face_up_[most_cards] = {};
  uint8_t columns_ = 0;
  uint8_t rows_ = 0;
  uint8_t first_ = no_card;
  uint8_t second_ = no_card;
  uint8_t pairs_found_ = 0;
  uint8_t allowance_ = 0;
  uint8_t misses_ = 0;
};

}  // namespace memory
