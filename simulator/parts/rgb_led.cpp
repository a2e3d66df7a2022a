#include "simulator/parts/rgb_led.hpp"

#include <algorithm>
#include <cstdlib>
#include <utility>

#include "simulator/parts/led_junction.hpp"
#include "simulator/parts/settings.hpp"

namespace avrhil {
namespace {

using namespace std::chrono_literals;

// Software PWM jitters by about this much.
constexpr int jitter = 4;
// A fade never gives two glances alike, and is shown this often.
constexpr int most_unsettled_glances = 5;

}  // namespace

bool colours_agree(std::uint32_t first, std::uint32_t second, int tolerance) {
  for (int shift = 0; shift < 24; shift += 8) {
    const int difference =
        static_cast<int>(first >> shift & 0xff) - static_cast<int>(second >> shift & 0xff);
    if (std::abs(difference) > tolerance) {
      return false;
    }
  }
  return true;
}

RgbLed::RgbLed(const PartDescription& description, Surroundings& surroundings)
    : Display(description, surroundings, ChannelKind::picture),
      has_common_anode_(choice_setting(description, "common", {"cathode", "anode"}) == "anode"),
      common_(terminal("common")),
      dice_{{{&terminal("red")}, {&terminal("green")}, {&terminal("blue")}}},
      glance_(surroundings.clock.cycles(10ms)),
      slowest_period_(surroundings.clock.cycles(25ms)),
      alarm_(surroundings.scheduler, [this] { look(); }) {
  for (Net* net : {&common_, dice_[0].net, dice_[1].net, dice_[2].net}) {
    net->observe([this] { nets_changed(); });
  }
  judge(Picture{1, 1, {shown_}}.encode(), 0);
  nets_changed();
}

void RgbLed::nets_changed() {
  for (Die& die : dice_) {
    const bool is_lit =
        powers_led(common_, has_common_anode_) && powers_led(*die.net, !has_common_anode_);
    if (is_lit == std::exchange(die.is_lit, is_lit)) {
      continue;
    }
    if (is_lit) {
      die.period = now() - die.lit_at;
      die.lit_cycles = die.dark_at - die.lit_at;
      die.lit_at = now();
    } else {
      die.dark_at = now();
    }
    if (!alarm_.is_set()) {
      alarm_.set_in(glance_);
    }
  }
}

bool RgbLed::is_pulsing(const Die& die) const {
  return die.period > 0 && die.period <= slowest_period_ &&
         now() - std::max(die.lit_at, die.dark_at) <= die.period;
}

// A colour counts when two glances agree on it, so that a change from red to green is never yellow.
void RgbLed::look() {
  std::uint32_t colour = 0;
  bool is_moving = false;
  for (const Die& die : dice_) {
    const Cycles steady_level = die.is_lit ? 255 : 0;
    const Cycles level =
        is_pulsing(die) ? (255 * die.lit_cycles + die.period / 2) / die.period : steady_level;
    colour = colour << 8 | static_cast<std::uint32_t>(level);
    is_moving = is_moving || is_pulsing(die);
  }
  const bool is_settled = colours_agree(colour, std::exchange(glimpsed_, colour), jitter);
  if (is_moving || !is_settled) {
    alarm_.set_in(glance_);
  }
  if (is_settled || ++unsettled_glances_ == most_unsettled_glances) {
    unsettled_glances_ = 0;
    shown_ = colour;
    judge(Picture{1, 1, {shown_}}.encode(), now() - glance_);
  }
}

}  // namespace avrhil
