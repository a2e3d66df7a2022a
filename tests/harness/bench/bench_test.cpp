// The bench as a user's own Catch2 tests use it, with no Lua.
#include "harness/bench/bench.hpp"

#include "harness/config/board_file.hpp"
#include "tests/support/catch.hpp"

namespace avrhil {
namespace {

using namespace std::chrono_literals;

Board simon(std::uint64_t seed = 1) {
  return {read_board_file(AVRHIL_SOURCE_DIR "/scenarios/simon").description,
          std::make_shared<Image>(read_image(AVRHIL_BUILD_DIR "/firmware/simon.elf")),
          {.seed = seed}};
}

std::vector<Flash> watch_round(Bench& bench, int round) {
  std::vector<Flash> shown = bench.watch({.count = round, .quiet = 1s});
  bench.screen().expect("Couleur 1 ?");
  return shown;
}

TEST_CASE("a wrong 4th colour ends Simon with 3 points") {
  Board board = simon(GENERATE(1, 2));
  Bench bench(board);

  for (int round = 1; round <= 3; ++round) {
    for (const Flash& flash : watch_round(bench, round)) {
      bench.button(flash.name).press();
    }
  }
  std::vector<Flash> shown = watch_round(bench, 4);
  shown[3].name = shown[3].name == "red" ? "green" : "red";
  for (const Flash& flash : shown) {
    bench.button(flash.name).press();
  }

  bench.screen().expect("4ème couleur");
  CHECK(bench.serial().match("Score : (\\d+)").captures[0] == "3");
  const Tone tone = bench.buzzer("main").expect_tone(110, {.within = 2s});
  CHECK(tone.at > shown[3].at);
  bench.finish();
}

TEST_CASE("a failed check stands, whatever catches it") {
  Board board = simon();
  Bench bench(board);
  try {
    bench.screen().expect("Manche 2", {.within = 1s});
    FAIL("the check passed");
  } catch (const ScenarioFailed& failed) {
    CHECK(failed.failure().row("expected") == R"(the screen to show "Manche 2" within 1 s)");
    CHECK_THAT(failed.failure().row("closest"), ContainsSubstring("Manche 1"));
    CHECK(failed.failure().at >= 1s);
  }
  CHECK_THROWS_AS(bench.wait(1ms), ScenarioFailed);
  CHECK_THROWS_AS(bench.finish(), ScenarioFailed);
  REQUIRE(bench.steps().size() == 1);
  CHECK(bench.steps()[0].failed);
}

TEST_CASE("an empty check is an error in C++ too") {
  Board board = simon();
  Bench bench(board);
  SECTION("no check") {
    bench.wait(1ms);
    CHECK_THROWS_WITH(bench.finish(), ContainsSubstring("checks nothing"));
  }
  SECTION("no time") {
    bench.led("red").expect_off();
    CHECK_THROWS_WITH(bench.finish(), ContainsSubstring("no time passed"));
  }
  SECTION("no text") {
    CHECK_THROWS_AS(bench.serial().expect(""), ScriptError);
  }
}

TEST_CASE("run_until takes a condition of the user's own") {
  Board board = simon();
  Bench bench(board);
  const auto has_printed = [&] { return bench.serial().text().size() > 10; };
  CHECK_FALSE(bench.run_until(has_printed, bench.after(100us)));
  CHECK(bench.run_until(has_printed, bench.after(5s)));
  CHECK(bench.now() < 1s);
}

TEST_CASE("durations are read as people write them") {
  for (const char* text : {"1.5s", "1,5s", "1500 ms", " 1500MS ", "1500000us", "1500000µs",
                           "0.025min", "1500\u00a0ms"}) {
    CHECK(parse_duration(text) == 1500ms);
  }
  for (const char* text : {"", "15", "s", "-1s", "1..5s", "1e3ms", "1m", "1,500s", "9999999h"}) {
    CHECK_THROWS_AS(parse_duration(text), InputError);
  }
}

TEST_CASE("a power cut's name reads back") {
  const std::vector<PowerCut> cuts = power_cuts_of(2);
  REQUIRE(cuts.size() == 6);
  CHECK(cuts[4].text() == "2:during");
  for (const PowerCut& cut : cuts) {
    CHECK(PowerCut::parse(cut.text()).text() == cut.text());
  }
  for (const char* text : {"", "0:after", "3", "3:while", "-1:after"}) {
    CHECK_THROWS_AS(PowerCut::parse(text), InputError);
  }
}

}  // namespace
}  // namespace avrhil
