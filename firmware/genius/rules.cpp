#include "rules.hpp"

namespace genius {

uint8_t difficulty_for(uint8_t choice) {
  return choice >= 1 && choice <= bonus_difficulty ? choice : 1;
}

uint16_t step_ms(uint8_t difficulty) {
  switch (difficulty) {
    case 2:
      return 500;
    case 3:
      return 250;
    case 4:
      return 125;
    default:
      return 700;
  }
}

uint8_t Sequence::next() {
  // A linear congruential generator: any state will do, and its top bits are its best.
  state_ = state_ * UINT32_C(1664525) + UINT32_C(1013904223);
  return 1 + (static_cast<uint8_t>(state_ >> 24) >> 6);
}

bool Answer::add(Source source, uint8_t colour) {
  if (is_complete() || (source_ != Source::undecided && source_ != source)) {
    return false;
  }
  source_ = source;
  --missing_;
  if (colour != expected_.next()) {
    has_mistake_ = true;
  }
  return true;
}

}  // namespace genius
