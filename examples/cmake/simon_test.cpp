#if __has_include(<catch2/catch_test_macros.hpp>)
#include <catch2/catch_test_macros.hpp>
#else
#include <catch2/catch.hpp>
#endif

#include "harness/bench/bench.hpp"
#include "harness/config/board_file.hpp"

using namespace std::chrono_literals;

TEST_CASE("repeating the first colour leads to a round of two") {
  const avrhil::BoardFile file = avrhil::read_board_file("demo:simon");
  const auto image = std::make_shared<avrhil::Image>(avrhil::read_image(file.firmware->path()));
  avrhil::Board board(file.description, image);
  avrhil::Bench bench(board);

  const std::string first = bench.watch({.count = 1}).front().name;
  bench.screen().expect("Couleur 1 ?");
  bench.button(first).press();
  const auto series = bench.watch({.count = 2, .quiet = 2s});
  bench.finish();

  CHECK(series.front().name == first);
}
