// Memory's rules and its star field, on the host.
#include <algorithm>
#include <array>
#include <cmath>
#include <vector>

#include "firmware/memory/rules.hpp"
#include "firmware/memory/star_field.hpp"
#include "tests/support/catch.hpp"

namespace {

using memory::Card;
using memory::Flip;

const memory::Difficulty& classic = memory::difficulties[memory::default_difficulty];

int find_card(const memory::Game& game, int first, bool matching) {
  int index = 0;
  while (index == first || (game.card(index) == game.card(first)) != matching) {
    ++index;
  }
  return index;
}

// Turns the cards in order, and takes each pair as soon as both of its cards have been seen.
void play_with_perfect_memory(memory::Game& game) {
  const auto take_seen_twin = [&](int card) {
    const int twin = find_card(game, card, true);
    return twin < card && game.flip(twin) == Flip::match;
  };
  for (int next = 0; next < 2 * game.pair_count(); ++next) {
    game.flip(next);
    if (take_seen_twin(next) || game.flip(++next) == Flip::match) {
      continue;
    }
    game.turn_back();
    if (find_card(game, next, true) < next) {
      game.flip(next);
      take_seen_twin(next);
    }
  }
}

}  // namespace

TEST_CASE("a deal has each card exactly twice, and as many shapes and colours as it can") {
  const int pairs = GENERATE(range(1, 13));
  for (int seed = 0; seed < 50; ++seed) {
    hal::Random random(seed);
    std::vector<Card> cards(2 * pairs);
    memory::deal(cards.data(), pairs, random);
    std::array<bool, memory::shape_count> shapes{};
    std::array<bool, memory::colour_count> colours{};
    for (const Card card : cards) {
      REQUIRE(std::ranges::count(cards, card) == 2);
      shapes.at(card.shape) = true;
      colours.at(card.colour) = true;
    }
    REQUIRE(std::ranges::count(shapes, true) == std::min(pairs, 6));
    REQUIRE(std::ranges::count(colours, true) >= std::min(pairs, 6));
  }
}

TEST_CASE("every card is dealt, and the first card's twin lies anywhere, about as often") {
  std::array<int, 42> kinds{};
  std::array<int, 15> twin_places{};
  hal::Random random(1);
  memory::Game game;
  for (int deal = 0; deal < 4200; ++deal) {
    game.start(classic, random);
    ++kinds.at(game.card(0).shape * 7 + game.card(0).colour);
    ++twin_places.at(find_card(game, 0, true) - 1);
  }
  for (const int count : kinds) {
    CHECK(count == Approx(100).margin(40));
  }
  for (const int count : twin_places) {
    CHECK(count == Approx(280).margin(65));
  }
}

TEST_CASE("the classic game forgives 16 misses, and the 17th loses") {
  hal::Random random(GENERATE(range(0, 10)));
  memory::Game game;
  game.start(classic, random);
  for (int miss = 0; miss <= 16; ++miss) {
    REQUIRE_FALSE(game.is_lost());
    REQUIRE(game.attempts_left() == 16 - miss);
    game.flip(0);
    REQUIRE(game.flip(find_card(game, 0, false)) == Flip::miss);
    game.turn_back();
  }
  CHECK(game.is_lost());
  CHECK(game.attempts_left() == 0);
  CHECK(game.flip(0) == Flip::ignored);
}

TEST_CASE("a match is free, and a turned, found or missing card cannot be flipped") {
  hal::Random random(3);
  memory::Game game;
  game.start(classic, random);
  const int twin = find_card(game, 0, true);
  CHECK(game.flip(16) == Flip::ignored);
  CHECK(game.flip(0) == Flip::first);
  CHECK(game.flip(0) == Flip::ignored);
  CHECK(game.flip(twin) == Flip::match);
  game.turn_back();
  CHECK(game.flip(twin) == Flip::ignored);
  CHECK(game.attempts_left() == 16);
}

TEST_CASE("no third card turns while a miss is showing") {
  hal::Random random(3);
  memory::Game game;
  game.start(classic, random);
  game.flip(0);
  game.flip(find_card(game, 0, false));
  CHECK(game.flip(find_card(game, 0, true)) == Flip::ignored);
}

TEST_CASE("perfect memory always wins, and each allowance is its multiple of the misses made") {
  const memory::Difficulty& difficulty = memory::difficulties[GENERATE(range(0, 4))];
  constexpr int games = 1000;
  hal::Random random(1);
  memory::Game game;
  double mean_misses = 0;
  for (int played = 0; played < games; ++played) {
    game.start(difficulty, random);
    play_with_perfect_memory(game);
    REQUIRE(game.is_won());
    mean_misses += game.misses() / double{games};
  }
  if (difficulty.leniency != memory::classic_rule) {
    CHECK(game.allowance() == Approx(mean_misses * difficulty.leniency / 10).margin(1));
  }
}

TEST_CASE("each difficulty fits the screen, with more cards and fewer attempts than the last") {
  int pairs = 0;
  int allowance = 20;
  for (const memory::Difficulty& difficulty : memory::difficulties) {
    CHECK(difficulty.columns <= 6);
    CHECK(difficulty.rows <= 4);
    CHECK(difficulty.columns * difficulty.rows % 2 == 0);
    CHECK(memory::pair_count_of(difficulty) > pairs);
    CHECK(memory::allowance_of(difficulty) < allowance);
    pairs = memory::pair_count_of(difficulty);
    allowance = memory::allowance_of(difficulty);
  }
}

TEST_CASE("stars keep their distance and stay in clear sky, however little there is") {
  hal::Random random(GENERATE(range(0, 100)));
  const memory::Area sky = {1, 0, 11, static_cast<uint8_t>(2 + random.below(79))};
  memory::Cell stars[memory::most_stars];
  const int count = memory::scatter_stars(
      stars, sky, [](memory::Cell cell) { return cell.column % 2 == 0; }, random);
  REQUIRE(count >= 2);
  for (int star = 0; star < count; ++star) {
    REQUIRE((sky.holds(stars[star]) && stars[star].column % 2 == 0));
    for (int other = 0; other < star; ++other) {
      REQUIRE(std::hypot(stars[star].column - stars[other].column,
                         2 * (stars[star].row - stars[other].row)) >= 5);
    }
  }
}
