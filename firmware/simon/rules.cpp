#include "firmware/simon/rules.hpp"

namespace simon {

char letter_of(Colour colour) {
  switch (colour) {
    case Colour::green:
      return 'v';
    case Colour::red:
      return 'r';
    case Colour::blue:
      return 'b';
    case Colour::yellow:
      break;
  }
  return 'j';
}

Entry entry_for_key(char key) {
  if (key >= 'A' && key <= 'Z') {
    key += 'a' - 'A';
  }
  for (uint8_t index = 0; index < colour_count; ++index) {
    if (key == letter_of(static_cast<Colour>(index))) {
      return static_cast<Entry>(index);
    }
  }
  if (key == '*') {
    return Entry::joker;
  }
  return key == ' ' || key == '\r' || key == '\n' ? Entry::blank : Entry::invalid;
}

void Game::start_round(hal::Random& random) {
  series_[length_] = static_cast<Colour>(random.below(colour_count));
  ++length_;
  entry_count_ = 0;
  joker_used_ = false;
}

Verdict Game::enter(Entry entry) {
  if (entry > Entry::joker) {
    return Verdict::invalid_key;
  }
  const Colour expected = series_[entry_count_];
  if (entry != Entry::joker) {
    last_entry_ = static_cast<Colour>(entry);
  } else if (joker_used_) {
    return Verdict::joker_refused;
  } else {
    joker_used_ = true;
    last_entry_ = expected;
  }
  ++entry_count_;
  if (last_entry_ != expected) {
    return Verdict::wrong;
  }
  if (entry_count_ < length_) {
    return Verdict::right;
  }
  score_ = length_;
  return length_ == winning_length ? Verdict::game_won : Verdict::round_won;
}

Colour Game::entry(uint8_t index) const {
  // Only the last entry can differ from the series.
  return index + 1 == entry_count_ ? last_entry_ : series_[index];
}

}  // namespace simon
