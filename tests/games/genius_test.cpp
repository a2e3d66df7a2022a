// Genius's rules and its score table, on the host, with an array in place of the EEPROM.
#include <algorithm>
#include <array>
#include <vector>

#include "firmware/genius/rules.hpp"
#include "firmware/genius/score_store.hpp"
#include "firmware/genius/storage.hpp"
#include "firmware/hal/random.hpp"
#include "tests/support/catch.hpp"

namespace {

using genius::Source;
using Cells = std::array<uint8_t, 32>;
using Scores = std::vector<int>;

struct Write {
  uint8_t address;
  uint8_t value;
};

Cells cells;
std::vector<Write> writes;

Scores scores_of(const genius::ScoreTable& table) {
  return {std::begin(table.scores), std::end(table.scores)};
}

const Scores empty_table(5, 0);

}  // namespace

uint8_t genius::read_stored(uint8_t address) {
  return cells.at(address);
}

void genius::write_stored(uint8_t address, uint8_t value) {
  if (cells.at(address) != value) {
    writes.push_back({address, value});
    cells.at(address) = value;
  }
}

TEST_CASE("a choice that is not on Genius's menu picks difficulty 1") {
  const auto [choice, step] = GENERATE(
      table<int, int>({{0, 700}, {1, 700}, {2, 500}, {3, 250}, {4, 125}, {6, 700}, {9, 700}}));
  CHECK(genius::step_ms(genius::difficulty_for(choice)) == step);
  CHECK(genius::difficulty_for(5) == genius::bonus_difficulty);
}

TEST_CASE("every colour follows every colour about as often") {
  genius::Sequence sequence(GENERATE(0, 1, 512));
  std::array<int, 16> counts{};
  for (int draw = 0; draw < 16000; ++draw) {
    const int first = sequence.next() - 1;
    ++counts.at(4 * first + sequence.next() - 1);
  }
  for (const int count : counts) {
    CHECK(count == Approx(1000).margin(130));
  }
}

TEST_CASE("an answer is judged at its last input, and one wrong colour spoils it") {
  hal::Random random(GENERATE(range(0, 100)));
  const int length = 1 + random.below(200) * 2;
  const bool has_mistake = random.below(2) == 0;
  const int wrong_place = has_mistake ? static_cast<int>(random.next() % length) : -1;
  genius::Sequence shown(random.next());
  genius::Answer answer(shown, length);
  int taken = 0;
  while (!answer.is_complete()) {
    const uint8_t colour = shown.next();
    answer.add(Source::serial, taken++ == wrong_place ? colour + 1 : colour);
  }
  CHECK(taken == length);
  CHECK_FALSE(answer.add(Source::serial, 9));
  CHECK(answer.is_right() == !has_mistake);
}

TEST_CASE("once an answer has begun, the other source is ignored") {
  const auto [first, other] = GENERATE(table<Source, Source>(
      {{Source::serial, Source::buttons}, {Source::buttons, Source::serial}}));
  genius::Sequence shown(7);
  genius::Answer answer(shown, 2);
  CHECK(answer.add(first, shown.next()));
  CHECK_FALSE(answer.add(other, 5));
  CHECK(answer.add(first, shown.next()));
  CHECK(answer.is_right());
}

TEST_CASE("the table holds the five best scores, a tie ranks below and zero never ranks") {
  hal::Random random(GENERATE(range(0, 50)));
  genius::ScoreTable table{};
  Scores all = empty_table;
  for (int game = 0; game < 20; ++game) {
    const int score = random.below(8);
    const auto ahead = std::ranges::count_if(all, [&](int other) { return other >= score; });
    REQUIRE(table.insert(score) == (ahead < 5 ? ahead : genius::not_ranked));
    all.insert(all.begin() + ahead, score);
    REQUIRE(scores_of(table) == Scores(all.begin(), all.begin() + 5));
  }
}

TEST_CASE("a first save has the documented layout") {
  cells.fill(0xFF);
  genius::save_scores({{300, 2, 0, 0, 0}});
  CHECK(std::vector<int>(cells.begin(), cells.begin() + 14) ==
        std::vector{1, 0, 0x2C, 1, 2, 0, 0, 0, 0, 0, 0, 0, 0xF9, 0x6E});
}

TEST_CASE("blank, zeroed and random storage is an empty table") {
  hal::Random random(1);
  for (const int blank : {0x00, 0x01, 0xFF}) {
    cells.fill(blank);
    CHECK(scores_of(genius::load_scores()) == empty_table);
  }
  for (int trial = 0; trial < 1000; ++trial) {
    std::ranges::generate(cells, [&] { return random.next(); });
    REQUIRE(scores_of(genius::load_scores()) == empty_table);
  }
}

TEST_CASE("any flipped bit of the saved table empties it, and brings no older one back") {
  cells.fill(0xFF);
  genius::save_scores({{3, 0, 0, 0, 0}});
  genius::save_scores({{4, 3, 0, 0, 0}});
  for (int bit = 16 * 8; bit < 30 * 8; ++bit) {
    cells.at(bit / 8) ^= 1 << (bit % 8);
    REQUIRE(scores_of(genius::load_scores()) == empty_table);
    cells.at(bit / 8) ^= 1 << (bit % 8);
  }
  CHECK(scores_of(genius::load_scores()) == Scores{4, 3, 0, 0, 0});
}

TEST_CASE("cut after cut, whatever a torn byte holds, the table is the old one or the new") {
  hal::Random random(GENERATE(range(0, 3)));
  cells.fill(0xFF);
  // More saves than the generation byte can count.
  for (int score = 1; score <= 700; ++score) {
    genius::ScoreTable table = genius::load_scores();
    const Scores old_scores = scores_of(table);
    table.insert(score);
    const Cells before = cells;
    writes.clear();
    genius::save_scores(table);
    REQUIRE(scores_of(genius::load_scores()) == scores_of(table));
    if (random.below(2) == 0) {
      continue;
    }
    cells = before;
    const Write* torn = &writes[random.below(writes.size())];
    for (const Write* write = writes.data(); write != torn; ++write) {
      cells.at(write->address) = write->value;
    }
    for (const uint32_t value : {0U, 1U, 0xFFU, uint32_t{torn->value}, random.next()}) {
      cells.at(torn->address) = value;
      const Scores after = scores_of(genius::load_scores());
      REQUIRE((after == old_scores || after == scores_of(table)));
    }
  }
}
