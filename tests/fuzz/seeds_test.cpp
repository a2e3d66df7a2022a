#include "tests/fuzz/target.hpp"
#include "tests/support/catch.hpp"

TEST_CASE("every target of the fuzzer has seeds, and its reader takes each of them") {
  for (const avrhil::fuzz::Target& target : avrhil::fuzz::all_targets()) {
    const avrhil::fuzz::Texts seeds = seeds_of(target);
    INFO(target.name);
    CHECK(!seeds.empty());
    for (const std::string& seed : seeds) {
      INFO(seed.substr(0, 200));
      CHECK(seed.size() <= target.longest_input);
      CHECK_NOTHROW(target.read(seed));
    }
  }
}
