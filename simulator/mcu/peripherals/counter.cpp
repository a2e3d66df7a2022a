#include "simulator/mcu/peripherals/counter.hpp"

#include <algorithm>

namespace avrhil {
namespace {

constexpr int toggle = 1;
constexpr int non_inverting = 2;
constexpr int inverting = 3;

// Once the count has left BOTTOM this often, buffered values have taken effect, every flag that
// can be set is set, and the whole state repeats every two periods (a toggled output needs two).
constexpr int periods_to_settle = 4;

}  // namespace

Counter::Counter(bool is_wide, int channels)
    : is_wide_(is_wide),
      channels_(channels),
      max_(is_wide ? 0xffff : 0xff),
      mode_(mode_for(is_wide, 0)) {}

Counter::Mode Counter::mode_for(bool is_wide, int wgm) {
  using enum Slope;
  using enum TopFrom;
  // Reserved modes count as normal mode does.
  static constexpr std::array<Mode, 8> narrow{{
      {plain, constant, 0xff},
      {phase_correct, constant, 0xff},
      {plain, compare_a},
      {fast_pwm, constant, 0xff},
      {plain, constant, 0xff},
      {phase_correct, compare_a},
      {plain, constant, 0xff},
      {fast_pwm, compare_a},
  }};
  static constexpr std::array<Mode, 16> wide{{
      {plain, constant, 0xffff},
      {phase_correct, constant, 0xff},
      {phase_correct, constant, 0x1ff},
      {phase_correct, constant, 0x3ff},
      {plain, compare_a},
      {fast_pwm, constant, 0xff},
      {fast_pwm, constant, 0x1ff},
      {fast_pwm, constant, 0x3ff},
      {phase_and_frequency_correct, TopFrom::capture},
      {phase_and_frequency_correct, compare_a},
      {phase_correct, TopFrom::capture},
      {phase_correct, compare_a},
      {plain, TopFrom::capture},
      {plain, constant, 0xffff},
      {fast_pwm, TopFrom::capture},
      {fast_pwm, compare_a},
  }};
  return is_wide ? wide.at(wgm) : narrow.at(wgm);
}

void Counter::set_waveform_mode(int wgm) {
  const Mode mode = mode_for(is_wide_, wgm);
  set_mode(mode, mode.slope == Slope::plain ? 0 : 0xff);
}

void Counter::set_channel_modes(std::uint8_t pwm_channels, bool clears_at_top) {
  has_channel_modes_ = true;
  set_mode(pwm_channels != 0 ? Mode{Slope::fast_pwm, TopFrom::capture}
           : clears_at_top   ? Mode{Slope::plain, TopFrom::capture}
                             : mode_for(is_wide_, 0),
           pwm_channels);
}

void Counter::set_ten_bit_modes(std::uint8_t pwm_channels, bool is_dual_slope) {
  has_ten_bits_ = true;
  max_ = 0x3ff;
  if (pwm_channels == 0) {
    capture_ = top_buffer_;
  }
  const Slope slope = pwm_channels == 0 ? Slope::plain
                      : is_dual_slope   ? Slope::phase_and_frequency_correct
                                        : Slope::fast_pwm;
  set_mode({slope, TopFrom::capture}, pwm_channels);
}

void Counter::set_mode(Mode mode, std::uint8_t pwm_channels) {
  mode_ = mode;
  pwm_channels_ = pwm_channels;
  is_counting_down_ = is_counting_down_ && is_dual_slope();
  for (int channel = 0; channel < channels_; ++channel) {
    if (!is_pwm(channel)) {
      compares_[channel] = buffers_[channel];
    }
    set_output_mode(channel, output_modes_[channel]);
  }
  plan();
}

void Counter::set_output_mode(int channel, int com) {
  output_modes_[channel] = static_cast<std::uint8_t>(com);
  const bool can_toggle = !is_pwm(channel) || (channel == 0 && mode_.top_from != TopFrom::constant);
  const bool is_connected = com > toggle || (com == toggle && can_toggle);
  connected_ = (connected_ & ~(1U << channel)) | static_cast<unsigned>(is_connected) << channel;
}

void Counter::write_count(std::uint16_t value) {
  count_ = value;
  is_match_blocked_ = true;
  plan();
}

void Counter::write_compare(int channel, std::uint16_t value) {
  buffers_[channel] = value;
  if (!is_pwm(channel)) {
    compares_[channel] = value;
    plan();
  }
}

void Counter::write_capture(std::uint16_t value) {
  top_buffer_ = value;
  if (!has_ten_bits_ || mode_.slope == Slope::plain) {
    capture_ = value;
    plan();
  }
}

void Counter::capture() {
  if (mode_.top_from != TopFrom::capture) {
    capture_ = count_;
    flags_ |= capture_flag;
  }
}

void Counter::force_compare(int channel) {
  if (!is_pwm(channel)) {
    match(channel);
  }
}

void Counter::advance_through_events(std::uint64_t ticks) {
  int periods = 0;
  while (ticks > quiet_) {
    ticks -= quiet_ + 1;
    coast(quiet_);
    if (tick() && ++periods == periods_to_settle) {
      const std::uint64_t period = is_dual_slope() ? std::max(2U * top(), 1U) : top() + 1U;
      ticks %= 2 * period;
    }
  }
  coast(ticks);
}

std::uint64_t Counter::look_ahead(std::uint8_t flags, std::uint8_t watched_outputs) const {
  Counter future = *this;
  std::uint64_t ticks = 0;
  for (int periods = 0; periods <= periods_to_settle;) {
    ticks += future.quiet_ + 1;
    future.coast(future.quiet_);
    periods += future.tick() ? 1 : 0;
    if ((future.flags_ & flags) != 0 || ((future.outputs_ ^ outputs_) & watched_outputs) != 0) {
      return ticks;
    }
  }
  return 0;
}

// Returns whether the count has left BOTTOM.
bool Counter::tick() {
  const std::uint16_t left = count_;
  // A write to the count hides it from the comparators for one tick, even from a variable TOP.
  const bool is_blocked = is_match_blocked_;
  is_match_blocked_ = false;
  const bool at_top = left == top() && (!is_blocked || mode_.top_from == TopFrom::constant);
  const bool at_bottom = left == 0;

  if (is_dual_slope()) {
    is_counting_down_ = !at_bottom && (at_top || is_counting_down_);
  }
  for (int channel = 0; channel < channels_ && !is_blocked; ++channel) {
    if (left == compares_[channel]) {
      flags_ |= compare_flag(channel) | (channel == 0 ? match_pulse : 0);
      match(channel);
    }
  }
  if (at_top && mode_.top_from == TopFrom::capture) {
    flags_ |= capture_flag;
  }
  const bool overflows_at_top = mode_.slope == Slope::fast_pwm || has_ten_bits_;
  const bool overflows_at_max = mode_.slope == Slope::plain || has_channel_modes_ || has_ten_bits_;
  if (is_dual_slope() ? at_bottom
                      : (overflows_at_top && at_top) || (overflows_at_max && left == max_)) {
    flags_ |= overflow_flag;
  }

  const bool wraps = is_dual_slope() ? at_top && at_bottom : at_top;
  count_ = wraps ? 0 : (left + step()) & max_;
  if (mode_.slope == Slope::phase_and_frequency_correct ? at_bottom : at_top) {
    compares_ = buffers_;
    capture_ = has_ten_bits_ ? top_buffer_ : capture_;
  }
  for (int channel = 0; channel < channels_ && at_top && connected_ != 0; ++channel) {
    if (mode_.slope == Slope::fast_pwm && is_pwm(channel)) {
      // A compare value of zero gives a spike of one tick, except in an ATtiny85's Timer1.
      put_pwm_level(channel, compares_[channel] != 0 || !has_channel_modes_);
    } else if (is_dual_slope() && compares_[channel] <= top()) {
      // The wave stays symmetric: at TOP the output is what an up-counting match would have left.
      put_pwm_level(channel, compares_[channel] == top() && top() != 0);
    }
  }
  plan();
  return at_bottom;
}

void Counter::match(int channel) {
  if ((connected_ >> channel & 1) == 0) {
    return;
  }
  if (output_modes_[channel] == toggle) {
    outputs_ ^= 1U << channel;
  } else {
    put_pwm_level(channel, is_counting_down_);
  }
}

void Counter::put_pwm_level(int channel, bool is_active) {
  const int mode = output_modes_[channel];
  if (mode == non_inverting || mode == inverting) {
    const bool is_high = is_active == (mode == non_inverting);
    outputs_ = (outputs_ & ~(1U << channel)) | static_cast<unsigned>(is_high) << channel;
  }
}

// Finds how far the count can move before it leaves a value at which something happens.
void Counter::plan() {
  std::uint32_t distance = is_match_blocked_ || count_ == 0 ? 0
                           : is_counting_down_              ? count_
                                                            : max_ - count_;
  const auto consider = [&](std::uint32_t value) {
    // A value that is already behind the count gives a huge distance.
    distance = std::min(distance, is_counting_down_ ? count_ - value : value - count_);
  };
  consider(top());
  for (int channel = 0; channel < channels_; ++channel) {
    consider(compares_[channel]);
  }
  quiet_ = distance;
}

}  // namespace avrhil
