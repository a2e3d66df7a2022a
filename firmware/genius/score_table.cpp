#include "score_table.hpp"

namespace genius {

int8_t ScoreTable::insert(uint16_t score) {
  int8_t rank = 0;
  while (rank < table_size && scores[rank] >= score) {
    ++rank;
  }
  if (rank == table_size) {
    return not_ranked;
  }
  for (int8_t place = table_size - 1; place > rank; --place) {
    scores[place] = scores[place - 1];
  }
  scores[rank] = score;
  return rank;
}

}  // namespace genius
