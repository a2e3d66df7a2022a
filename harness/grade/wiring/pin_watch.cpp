#include "harness/grade/wiring/pin_watch.hpp"

#include <algorithm>
#include <array>
#include <utility>

namespace avrhil {
namespace {

using namespace std::chrono_literals;

// The waves of analogWrite, on a 16 MHz board and on an 8 MHz one.
bool is_pwm(Hertz pitch) {
  return std::ranges::any_of(std::array{245.1, 488.3, 490.2, 976.6},
                             [&](Hertz usual) { return std::abs(pitch / usual - 1) < 0.003; });
}

}  // namespace

void PinWatch::note_level(bool has_power) {
  const Level& level = net.get().level();
  const bool is_driven = level.strength == Strength::driven;
  habits.is_turned_round = habits.is_turned_round || (was_driven_low_ && !is_driven && has_power);
  driven_at_ = is_driven ? std::min(driven_at_, board_->now()) : driven_at_;
  was_driven_low_ = is_driven && level.is_low();
  lost_pull_up = lost_pull_up || (has_pull_up_ && level.is_floating() && has_power);
  has_pull_up_ = level.strength == Strength::internal_pull_up;
  if ((is_driven && level.is_high()) != is_high_) {
    note_edge();
  }
}

void PinWatch::note_rest() {
  const Cycles now = board_->now();
  const Cycles high = high_cycles_ + (is_high_ ? now - edge_at_ : 0);
  habits.rests_high = high > now * 6 / 10;
  habits.rests_low = high < now * 4 / 10;
  habits.chatters = quick_changes_ > 3;
  was_low_at_start = net.get().was_driven(false);
}

void PinWatch::note_sound() {
  habits.sounds = square_waves_ > 8 &&
                  std::ranges::any_of(tones_.all(board_->now()), [&](const ToneSpan& tone) {
                    return tone.hz > 90 && !is_pwm(tone.hz) &&
                           tone.end - tone.begin > board_->clock().cycles(20ms);
                  });
}

void PinWatch::note_edge() {
  const Cycles now = board_->now();
  const Cycles length = now - std::exchange(edge_at_, now);
  const Duration time = board_->clock().duration(length);
  const Duration gap = board_->clock().duration(previous_length_);
  const Duration period = time + gap;
  const bool may_be_pwm = period > 950us && period < 4200us;
  quick_changes_ += time < 1ms && !may_be_pwm ? 1 : 0;
  if (is_high_) {
    high_cycles_ += length;
    const bool is_in_wave = period > 900us && period < 4200us && length == previous_high_;
    habits.short_pulses += time < 100us && !is_in_wave ? 1 : 0;
    servo_pulses_ += time > 400us && time < 2700us && gap > 12ms && gap < 30ms ? 1 : 0;
    habits.steers_servo = servo_pulses_ > 5;
    square_waves_ += time < 6ms && std::abs(length - previous_length_) < length / 5 ? 1 : 0;
    previous_high_ = length;
  }
  habits.slow_changes += time > 20ms ? 1 : 0;
  previous_length_ = length;
  is_high_ = !is_high_;
  if (!std::exchange(habits.was_high, true)) {
    habits.starts_high = now - driven_at_ < board_->clock().cycles(5ms);
  }
  first_change = std::min(first_change, now);
  tones_.add_edge(now, is_high_);
}

}  // namespace avrhil
