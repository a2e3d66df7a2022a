// The five best scores, highest first. It touches no register.
#pragma once

#include <stdint.h>

namespace genius {

constexpr uint8_t table_size = 5;
constexpr int8_t not_ranked = -1;

struct ScoreTable {
  // The place, from 0, that the score took; or not_ranked. A tie ranks below.
  int8_t insert(uint16_t score);

  // Zero is an empty place.
  uint16_t scores[table_size];
};

}  // namespace genius
