// The analog comparator stops listening once its flag is set, and nobody can tell.
#include <random>

#include "tests/simulator/mcu/rig.hpp"
#include "tests/support/catch.hpp"

namespace avrhil::testing {
namespace {

TEST_CASE("the comparator's output and flag follow its pins, whenever the flag is cleared") {
  constexpr std::uint32_t acsr = 0x50;
  constexpr int disabled = 0x80;
  constexpr int output = 0x20;
  constexpr int flag = 0x10;
  constexpr std::uint16_t read_into_r24 = 0xb780;
  constexpr std::uint16_t jump_back = 0xcffe;
  // Its loop does not go through address 0, which would be a restart.
  Rig rig(image_of({0, read_into_r24, jump_back}));
  const std::array pins{&rig.driver("D6"), &rig.driver("D7")};
  std::array<Volts, 2> volts{};
  int wanted = 0;
  std::mt19937 random(1);
  for (int step = 0; step < 2000; ++step) {
    if (random() % 4 == 0) {
      const int settings = std::array{0, 2, 3, disabled}[random() % 4];
      const int cleared = random() % 2 == 0 ? flag : 0;
      rig.mcu().poke(acsr, settings | cleared);
      wanted = (wanted & (output | flag) & ~cleared) | settings;
    } else {
      const std::size_t pin = random() % 2;
      volts[pin] = static_cast<Volts>(random() % 6);
      pins[pin]->set({Strength::driven, volts[pin]});
    }
    const bool is_above = (wanted & disabled) == 0 && volts[0] > volts[1];
    if (is_above != ((wanted & output) != 0)) {
      const int sense = wanted & 3;
      wanted = (wanted ^ output) | (sense == 0 || sense == (is_above ? 3 : 2) ? flag : 0);
    }
    CAPTURE(step);
    REQUIRE(rig.mcu().peek(acsr) == wanted);
    if (random() % 3 == 0) {
      rig.run_until(rig.now() + 100);
      REQUIRE(rig.mcu().peek(24) == wanted);
    }
  }
}

}  // namespace
}  // namespace avrhil::testing
