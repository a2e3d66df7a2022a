#include "simulator/parts/neopixel/ws2812.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "simulator/parts/rgb_led/rgb_led.hpp"
#include "simulator/parts/settings.hpp"

namespace avrhil {
namespace {

using namespace std::chrono_literals;

constexpr Duration longest_sending = 50us;  // for each LED

}  // namespace

Picture NeopixelFrame::picture() const {
  const int count = static_cast<int>(colours.size());
  Picture picture{columns, (count + columns - 1) / columns, {}};
  picture.pixels.resize(picture.width * picture.height);
  for (int index = 0; index < count; ++index) {
    const int row = index / columns;
    const int step = index % columns;
    const int column = is_serpentine && row % 2 == 1 ? columns - 1 - step : step;
    picture.pixels[row * columns + column] = colours[index];
  }
  return picture;
}

// FastLED dithers a dimmed colour between two neighbouring levels.
bool NeopixelFrame::resembles(const Frame& other, bool is_quick) const {
  return is_quick &&
         std::equal(colours.begin(), colours.end(), other.as<NeopixelFrame>().colours.begin(),
                    [](std::uint32_t one, std::uint32_t another) {
                      return colours_agree(one, another, 1);
                    });
}

Ws2812::Ws2812(const PartDescription& description, Surroundings& surroundings)
    : Display(description, surroundings, ChannelKind::picture, 20ms),
      order_(setting<std::string>(description, "order")),
      state_{.lit = std::vector<std::uint32_t>(setting<int>(description, "count"))},
      columns_(whole_setting(description, "columns", static_cast<int>(state_.lit.size()),
                             {1, static_cast<double>(state_.lit.size())})),
      is_serpentine_(setting<std::string>(description, "layout") == "serpentine"),
      // A 0 is high for 0.25 to 0.55 µs, and a 1 for 0.65 to 0.95 µs.
      longest_zero_(surroundings.clock.cycles(550ns)),
      longest_one_(surroundings.clock.cycles(2us)),
      reset_cycles_(surroundings.clock.cycles(50us)),
      output_(terminal("dout")),
      input_(terminal("din"), [this](bool high) { line_changed(high); }),
      latch_(surroundings.scheduler, [this] { latch_when_quiet(); }),
      dwell_(surroundings.scheduler, own_showings(), surroundings.clock.cycles(1ms)) {
  keep(state_);
  output_.set(Level::driven(false));
  own_showings().start(std::make_shared<NeopixelFrame>(state_.lit, columns_, is_serpentine_));
}

// Wokwi draws each LED as a square.
Picture Ws2812::screenshot() const {
  constexpr int side = 8;
  const Picture small = picture();
  Picture large{small.width * side, small.height * side};
  for (int y = 0; y < large.height; ++y) {
    for (int x = 0; x < large.width; ++x) {
      large.pixels.push_back(small.pixels[y / side * small.width + x / side]);
    }
  }
  return large;
}

void Ws2812::power_cycled() {
  latch_.cancel();
  light(std::vector<std::uint32_t>(state_.lit.size()));
}

// Nearly every edge is that of a good pulse in the middle of an LED's word.
inline void Ws2812::line_changed(bool high) {
  const Cycles lasted = now() - std::exchange(state_.edge_at, now());
  if (state_.word_bits == 0) {
    take_edge(high, lasted);
  } else if (!high) {
    const bool is_usual =
        lasted <= longest_one_ && latch_.is_set() && state_.word_bits + 1 < 8 * order_.size();
    is_usual ? shift_in(lasted > longest_zero_) : take_edge(high, lasted);
  }
}

void Ws2812::take_edge(bool high, Cycles lasted) {
  if (state_.received.size() == state_.lit.size()) {
    output_.set(Level::driven(high));
  } else if (!high) {
    if (lasted > longest_one_ && lasted < reset_cycles_) {
      surroundings().diagnostics.warn(fmt::format(
          "neopixel \"{}\" gets pulses over 2 µs long, and reads them all as ones", name()));
    }
    take_bit(lasted > longest_zero_);
  }
  if (!high && !latch_.is_set()) {
    latch_.set_in(reset_cycles_);
  }
}

void Ws2812::take_bit(bool bit) {
  // A long strip that is wiped and at once redrawn stays dark for as long as the sending takes.
  if (state_.received.empty() && state_.word_bits == 0 &&
      std::count(state_.lit.begin(), state_.lit.end(), 0) == std::ssize(state_.lit)) {
    dwell_.tell(&Dwell::await_next,
                surroundings().clock.cycles(longest_sending) * std::ssize(state_.lit));
  }
  shift_in(bit);
  if (state_.word_bits == 8 * order_.size()) {
    state_.received.push_back(colour_of(state_.word));
    state_.word_bits = 0;
  }
}

inline void Ws2812::shift_in(bool bit) {
  state_.word = state_.word << 1 | (bit ? 1 : 0);
  ++state_.word_bits;
}

void Ws2812::latch_when_quiet() {
  if (input_.is_high()) {
    return;
  }
  if (now() < state_.edge_at + reset_cycles_) {
    latch_.set(state_.edge_at + reset_cycles_);
    return;
  }
  light(state_.received);
}

// The LEDs beyond these colours keep theirs.
void Ws2812::light(const std::vector<std::uint32_t>& colours) {
  if (!std::equal(colours.begin(), colours.end(), state_.lit.begin())) {
    const bool only_adds =
        std::equal(colours.begin(), colours.end(), state_.lit.begin(),
                   [](std::uint32_t next, std::uint32_t lit) { return lit == 0 || lit == next; });
    std::copy(colours.begin(), colours.end(), state_.lit.begin());
    dwell_.tell(&Dwell::change,
                std::make_shared<NeopixelFrame>(state_.lit, columns_, is_serpentine_), only_adds);
  }
  state_.received.clear();
  state_.word_bits = 0;
}

// A white LED adds to all three colours.
std::uint32_t Ws2812::colour_of(std::uint32_t word) const {
  std::uint32_t red = 0;
  std::uint32_t green = 0;
  std::uint32_t blue = 0;
  for (auto letter = order_.rbegin(); letter != order_.rend(); ++letter, word >>= 8) {
    const std::uint32_t level = word & 0xff;
    red += *letter == 'r' || *letter == 'w' ? level : 0;
    green += *letter == 'g' || *letter == 'w' ? level : 0;
    blue += *letter == 'b' || *letter == 'w' ? level : 0;
  }
  return std::min(red, 0xffU) << 16 | std::min(green, 0xffU) << 8 | std::min(blue, 0xffU);
}

}  // namespace avrhil
