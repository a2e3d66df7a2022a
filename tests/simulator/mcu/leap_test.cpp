// SPI and I2C leap over the bits that nothing watches, and nobody can tell.
#include <random>

#include "simulator/buses/i2c_target.hpp"
#include "simulator/buses/spi_target.hpp"
#include "simulator/parts/readout.hpp"
#include "tests/simulator/mcu/side_by_side.hpp"
#include "tests/support/catch.hpp"

namespace avrhil::testing {
namespace {

using namespace std::chrono_literals;

class LeapCounter final : public Shifter {
 public:
  bool can_leap(const ClockedBus& /*bus*/) const override { return true; }
  void leap(std::uint8_t /*byte*/, std::uint8_t& /*answer*/) override { ++leaps; }
  bool only_stores(std::uint8_t /*byte*/, Cycles /*end*/) const override { return true; }
  void take_byte(std::uint8_t /*byte*/, std::uint8_t& /*answer*/) override { ++whole_bytes; }

  int leaps = 0;
  int whole_bytes = 0;
};

// Its parts put each byte in the trace, and answer with a sum of all that they have had. The
// trace shows that a byte which comes late still has its true cycle and order.
struct Bus : Rig {
  Bus(int seed, bool is_watched)
      : Rig(test_image("bus_traffic.elf"), board_pinout("uno"),
            {.fast_forward = !is_watched || seed % 5 < 3}),
        spi(surroundings(), "part", {net("D13"), net("D11"), net("D10"), &net("D12")},
            {.mode = seed % 8 < 4 ? 0 : seed % 4,
             .is_lowest_bit_first = seed % 7 == 0,
             .is_lenient = seed % 3 == 0},
            {.select = [this] { return take(0); },
             .exchange = [this](std::uint8_t byte) { return take(byte); },
             .only_stores = [](std::uint8_t byte, Cycles) { return byte % 8 != 0; }}) {
    spi.reset();
    for (const int address : {0x20, 0x21}) {
      i2c.emplace_back(
          net("A4"), net("A5"), address,
          I2cTarget::Handlers{.write = [this](std::uint8_t byte) { take(byte); },
                              .read = [this] { return take(0); },
                              .accept = [](std::uint8_t byte) { return byte % 8 != 0; }});
    }
    net("D13").observe(spi_counter, [] {});
    net("A5").observe(i2c_counter, [] {});
    if (is_watched) {
      net("D11").observe([] {});
      net("A4").observe([] {});
    }
    mcu().poke(0x3e, seed);
  }

  std::uint8_t take(std::uint8_t byte) {
    trace().record(now(), channel, byte);
    return sum = static_cast<std::uint8_t>(sum * 5 + byte + 1);
  }

  std::vector<std::int64_t> look() {
    std::vector<std::int64_t> seen = look_at(*this);
    for (const char* pin : {"D11", "D12", "D13", "A4", "A5"}) {
      seen.push_back(static_cast<int>(net(pin).level().state()));
    }
    return seen;
  }

  ChannelId channel = trace().add_channel(ChannelKind::analog, "bytes");
  std::uint8_t sum = 0;
  SpiTarget spi;
  std::deque<I2cTarget> i2c;
  LeapCounter spi_counter;
  LeapCounter i2c_counter;
};

TEST_CASE("a bus does the same whether or not something watches its bits") {
  int spi_leaps = 0;
  int whole_bytes = 0;
  int i2c_leaps = 0;
  for (int seed = 1; seed <= std::min(programs_to_try(40), 255); ++seed) {
    Bus unwatched(seed, false);
    Bus watched(seed, true);
    std::mt19937 random(seed);
    while (watched.now() < watched.clock().cycles(200ms)) {
      const Cycles until = watched.now() + 1 + static_cast<Cycles>(random() % 200'000);
      unwatched.run_until(until);
      watched.run_until(until);
      CAPTURE(seed, until);
      REQUIRE((unwatched.look() == watched.look()));
      REQUIRE(unwatched.trace().digest() == watched.trace().digest());
    }
    REQUIRE(watched.spi_counter.leaps + watched.spi_counter.whole_bytes +
                watched.i2c_counter.leaps ==
            0);
    spi_leaps += unwatched.spi_counter.leaps;
    whole_bytes += unwatched.spi_counter.whole_bytes;
    i2c_leaps += unwatched.i2c_counter.leaps;
  }
  // Or else the comparison would prove nothing.
  CHECK(spi_leaps > 500);
  CHECK(whole_bytes > 500);
  CHECK(i2c_leaps > 500);
}

// A check watches its display, so that the run stops whenever the display has news.
struct Panel {
  static BoardDescription describe(int kind, bool is_older) {
    PartDescription display{.type = std::array{"oled", "nokia5110", "ili9341"}[kind],
                            .name = "main",
                            .nets = {{"sck", is_older ? "PB7" : "PB5"},
                                     {"mosi", is_older ? "PB5" : "PB3"},
                                     {"cs", is_older ? "PB4" : "PB2"},
                                     {"dc", "PB1"}}};
    return {
        .pinout = target_pinout(is_older ? "atmega32" : "uno"), .clock = 16e6, .parts = {display}};
  }

  Panel(int seed, bool fast_forward)
      : is_older(seed % 4 == 0),
        board(describe(seed % 3, is_older),
              test_image(is_older ? "display_traffic_atmega32.elf"
                                  : "display_traffic_atmega328p.elf"),
              {.fast_forward = fast_forward}) {
    board.parts<Display>().front()->set_watched(true);
    board.surroundings().circuit.net(is_older ? "PB7" : "PB5").observe(counter, [] {});
    board.mcu().poke(is_older ? 0x20 : 0xb8, seed);
    board.mcu().poke(is_older ? 0x22 : 0xba, seed % 3 * 2);
  }

  bool is_older;
  LeapCounter counter;
  Board board;
};

TEST_CASE("a display that gets whole bytes late stops the run at the same cycles") {
  for (int seed = 1; seed <= std::min(programs_to_try(6), 255); ++seed) {
    Panel quick(seed, true);
    Panel plain(seed, false);
    const Cycles end = plain.board.clock().cycles(150ms);
    int stops = 0;
    for (; plain.board.now() < end; ++stops) {
      quick.board.run_until(end);
      plain.board.run_until(end);
      CAPTURE(seed, stops);
      REQUIRE(quick.board.now() == plain.board.now());
      REQUIRE(quick.board.trace().digest() == plain.board.trace().digest());
      for (std::uint32_t address = 0; address < 0x120; ++address) {
        REQUIRE(quick.board.mcu().peek(address) == plain.board.mcu().peek(address));
      }
    }
    CAPTURE(seed);
    CHECK(stops > 1);
    CHECK(quick.counter.whole_bytes > 100);
  }
}

}  // namespace
}  // namespace avrhil::testing
