// The rules of Genius: difficulties, sequences and answers. They touch no register.
#pragma once

#include <stdint.h>

namespace genius {

// Colours are numbered from 1: white, red, yellow, blue.
constexpr uint8_t colour_count = 4;
constexpr uint8_t bonus_difficulty = 5;

// The difficulty that a menu choice picks: 1, unless the choice is on the menu.
uint8_t difficulty_for(uint8_t choice);
// How long each colour is lit, and the gap after it.
uint16_t step_ms(uint8_t difficulty);

// An endless stream of colours. A copy gives the same colours again, so no level needs an array.
class Sequence {
 public:
  explicit Sequence(uint32_t seed) : state_(seed) {}
  uint8_t next();

 private:
  uint32_t state_;
};

enum class Source : uint8_t { undecided, serial, buttons };

class Answer {
 public:
  Answer(Sequence expected, uint16_t length) : expected_(expected), missing_(length) {}

  // False if the input is ignored: the answer is complete, or began on the other source.
  bool add(Source source, uint8_t colour);
  bool is_complete() const { return missing_ == 0; }
  bool is_right() const { return is_complete() && !has_mistake_; }

 private:
  Sequence expected_;
  uint16_t missing_;
  Source source_ = Source::undecided;
  bool has_mistake_ = false;
};

}  // namespace genius
