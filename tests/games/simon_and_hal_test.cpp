// Simon's rules and the drivers' register-free parts, on the host.
#include <array>
#include <string>
#include <string_view>
#include <vector>

#include "firmware/hal/debouncer.hpp"
#include "firmware/hal/key_decoder.hpp"
#include "firmware/hal/random.hpp"
#include "firmware/simon/rules.hpp"
#include "tests/support/catch.hpp"

namespace {

using Kind = hal::Key::Kind;
using simon::Entry;
using simon::Verdict;

Entry right_entry(const simon::Game& game) {
  return static_cast<Entry>(game.series(game.entry_count()));
}

Verdict win_round(simon::Game& game, hal::Random& random) {
  game.start_round(random);
  Verdict verdict = Verdict::right;
  while (verdict == Verdict::right) {
    verdict = game.enter(right_entry(game));
  }
  return verdict;
}

std::string letters_of(const simon::Game& game) {
  std::string letters;
  for (int index = 0; index < game.length(); ++index) {
    letters += simon::letter_of(game.series(index));
  }
  return letters;
}

// The keys in these bytes, when a pause follows them.
std::vector<hal::Key> decode(std::string_view bytes) {
  hal::KeyDecoder decoder;
  std::vector<hal::Key> keys;
  for (const char byte : bytes) {
    if (decoder.is_interrupted_by(byte)) {
      keys.push_back(decoder.abandon());
    }
    if (const hal::Key key = decoder.feed(byte); key.kind != Kind::none) {
      keys.push_back(key);
    }
  }
  if (decoder.is_within_key()) {
    keys.push_back(decoder.abandon());
  }
  return keys;
}

std::vector<int> presses_in(const std::vector<int>& samples) {
  hal::Debouncer debouncer;
  std::vector<int> presses;
  for (const int sample : samples) {
    if (const int8_t button = debouncer.sample(sample); button != hal::no_button) {
      presses.push_back(+button);
    }
  }
  return presses;
}

}  // namespace

TEST_CASE("Simon's series keeps its past and grows by one, and 99 wins") {
  hal::Random random(GENERATE(range(0, 5)));
  simon::Game game;
  for (int round = 1; round <= 99; ++round) {
    const std::string before = letters_of(game);
    REQUIRE(win_round(game, random) == (round == 99 ? Verdict::game_won : Verdict::round_won));
    REQUIRE(letters_of(game).substr(0, round - 1) == before);
    REQUIRE(game.score() == round);
  }
}

TEST_CASE("a mistake anywhere scores the rounds before it and is the last entry kept") {
  hal::Random random(GENERATE(range(0, 200)));
  const int rounds_won = random.below(20);
  const int right_entries = random.below(rounds_won + 1);
  simon::Game game;
  for (int round = 0; round < rounds_won; ++round) {
    win_round(game, random);
  }
  game.start_round(random);
  for (int index = 0; index < right_entries; ++index) {
    game.enter(right_entry(game));
  }
  const int wrong = (static_cast<int>(right_entry(game)) + 1 + random.below(3)) % 4;

  REQUIRE(game.enter(static_cast<Entry>(wrong)) == Verdict::wrong);
  CHECK(game.score() == rounds_won);
  CHECK(game.entry_count() == right_entries + 1);
  CHECK(game.entry(right_entries) == static_cast<simon::Colour>(wrong));
  for (int index = 0; index < right_entries; ++index) {
    CHECK(game.entry(index) == game.series(index));
  }
}

TEST_CASE("each round has one joker, and refusals cost nothing") {
  hal::Random random(1);
  simon::Game game;
  game.start_round(random);
  REQUIRE(game.enter(Entry::joker) == Verdict::round_won);
  game.start_round(random);
  REQUIRE(game.enter(Entry::joker) == Verdict::right);
  CHECK(game.last_entry() == game.series(0));
  CHECK(game.enter(Entry::joker) == Verdict::joker_refused);
  CHECK(game.enter(Entry::invalid) == Verdict::invalid_key);
  CHECK(game.enter(right_entry(game)) == Verdict::round_won);
}

TEST_CASE("only the four letters, the star and blanks mean something to Simon") {
  std::array<std::string, 7> keys_of_entry;
  for (int key = 0; key < 128; ++key) {
    keys_of_entry.at(static_cast<int>(simon::entry_for_key(key))) += static_cast<char>(key);
  }
  keys_of_entry[static_cast<int>(Entry::invalid)].clear();
  CHECK(keys_of_entry == std::array<std::string, 7>{"Vv", "Rr", "Bb", "Jj", "*", "", "\n\r "});
}

TEST_CASE("the first draw is even over neighbouring seeds") {
  std::array<int, 4> counts{};
  for (int seed = 0; seed < 4000; ++seed) {
    ++counts.at(hal::Random(seed).below(4));
  }
  for (const int count : counts) {
    CHECK(count == Approx(1000).margin(100));
  }
}

TEST_CASE("a key of several bytes is one key, and does not swallow the next") {
  const auto [bytes, kind] = GENERATE(table<std::string, Kind>({
      {"\033[A", Kind::up},
      {"\033OB", Kind::down},
      {"\033[1;5C", Kind::right},
      {"\033[D", Kind::left},
      {"\033[15~", Kind::other},
      {"\033", Kind::other},
      {"é", Kind::other},
      {"€", Kind::other},
      {"😀", Kind::other},
      {"\xE9", Kind::other},
      {"\033[<0;5;7m", Kind::mouse},
      {"\033[<2;5;7M", Kind::mouse},
      {"\033[<64;5;7M", Kind::mouse},
      {"\033[M#%'", Kind::mouse},
  }));
  const auto keys = decode(bytes + "v");
  REQUIRE(keys.size() == 2);
  CHECK(keys[0].kind == kind);
  CHECK(keys[1].character == 'v');
}

TEST_CASE("a click gives its place in both mouse protocols, and a far one does not wrap") {
  const auto [bytes, column] = GENERATE(
      table<std::string, int>({{"\033[<0;5;7M", 5}, {"\033[M %'", 5}, {"\033[<0;261;7M", 255}}));
  const auto keys = decode(bytes);
  REQUIRE(keys.size() == 1);
  CHECK(keys[0].kind == Kind::click);
  CHECK(keys[0].row == 7);
  CHECK(keys[0].column == column);
}

TEST_CASE("an arrow key is understood after any garbage") {
  hal::Random random(GENERATE(range(0, 300)));
  constexpr std::string_view troublemakers = "\033\033[[<;;9M\xC3\xF0\x80O";
  std::string bytes;
  for (int count = random.below(30); count > 0; --count) {
    bytes += troublemakers[random.below(troublemakers.size())];
  }
  CHECK(decode(bytes + "\033[A").back().kind == Kind::up);
}

TEST_CASE("contacts that bounce make one press, and two together make the first's") {
  CHECK(presses_in({1, 0, 1, 1, 1, 1, 0, 1, 0, 0, 0, 0, 1, 1, 1, 1}) == std::vector{0});
  CHECK(presses_in({4, 6, 2, 6, 6, 6, 6, 6}) == std::vector{1});
  CHECK(presses_in({2, 2, 2, 2, 0, 0, 0, 0, 0, 0, 0, 2, 2, 2, 2}) == std::vector{1, 1});
  CHECK(presses_in({0, 1, 1, 0, 0, 0, 0, 0}).empty());
}
