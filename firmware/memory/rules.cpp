#include "firmware/memory/rules.hpp"

namespace memory {
namespace {

static_assert(most_cards / 2 <= shape_count * colour_count, "too few kinds of card for the grid");

bool is_unused(Card card, const Card* chosen, uint8_t count) {
  for (uint8_t index = 0; index < count; ++index) {
    if (chosen[index] == card) {
      return false;
    }
  }
  return true;
}

bool is_wholly_new(Card card, const Card* chosen, uint8_t count) {
  for (uint8_t index = 0; index < count; ++index) {
    if (chosen[index].shape == card.shape || chosen[index].colour == card.colour) {
      return false;
    }
  }
  return true;
}

// Puts one of the cards that pass `test` at chosen[count], each with the same chance.
bool choose(bool (*test)(Card, const Card*, uint8_t), Card* chosen, uint8_t count,
            hal::Random& random) {
  uint8_t candidates = 0;
  for (uint8_t shape = 0; shape < shape_count; ++shape) {
    for (uint8_t colour = 0; colour < colour_count; ++colour) {
      if (test({shape, colour}, chosen, count) && random.below(++candidates) == 0) {
        chosen[count] = {shape, colour};
      }
    }
  }
  return candidates > 0;
}

void shuffle(Card* cards, uint8_t count, hal::Random& random) {
  for (uint8_t left = count; left > 1; --left) {
    Card& drawn = cards[random.below(left)];
    const Card last = cards[left - 1];
    cards[left - 1] = drawn;
    drawn = last;
  }
}

}  // namespace

void deal(Card* cards, uint8_t pair_count, hal::Random& random) {
  for (uint8_t pair = 0; pair < pair_count; ++pair) {
    if (!choose(is_wholly_new, cards, pair, random)) {
      choose(is_unused, cards, pair, random);
    }
    cards[pair_count + pair] = cards[pair];
  }
  shuffle(cards, 2 * pair_count, random);
}

uint8_t pair_count_of(const Difficulty& difficulty) {
  return difficulty.columns * difficulty.rows / 2;
}

uint8_t allowance_of(const Difficulty& difficulty) {
  const uint8_t pairs = pair_count_of(difficulty);
  if (difficulty.leniency == classic_rule) {
    return 2 * pairs;
  }
  // With perfect memory, n pairs cost 0.614 n - 0.511 misses on average, and n - 1 at worst.
  const uint32_t expected_thousandths = UINT32_C(614) * pairs - 511;
  const uint8_t allowance = (expected_thousandths * difficulty.leniency + 5000) / 10000;
  return allowance < pairs ? pairs - 1 : allowance;
}

void Game::start(const Difficulty& difficulty, hal::Random& random) {
  *this = Game();
  columns_ = difficulty.columns;
  rows_ = difficulty.rows;
  allowance_ = allowance_of(difficulty);
  deal(cards_, pair_count(), random);
}

Flip Game::flip(uint8_t index) {
  if (index >= columns_ * rows_ || face_up_[index] || second_ != no_card || is_lost()) {
    return Flip::ignored;
  }
  face_up_[index] = true;
  if (first_ == no_card) {
    first_ = index;
    return Flip::first;
  }
  if (cards_[first_] == cards_[index]) {
    first_ = no_card;
    ++pairs_found_;
    return Flip::match;
  }
  second_ = index;
  ++misses_;
  return Flip::miss;
}

void Game::turn_back() {
  if (second_ != no_card) {
    face_up_[first_] = false;
    face_up_[second_] = false;
    first_ = no_card;
    second_ = no_card;
  }
}

}  // namespace memory
