// The counting, compare and waveform logic of one 8- or 16-bit timer, in ticks of its clock.
// As in the datasheet's timing diagrams, things happen on the tick that leaves a count.
#pragma once

#include <array>
#include <cstdint>
#include <optional>

namespace avrhil {

class Counter {
 public:
  static constexpr std::uint8_t overflow_flag = 0x01;
  static constexpr std::uint8_t capture_flag = 0x20;
  // No register shows this one. It is set with the first channel's flag.
  static constexpr std::uint8_t match_pulse = 0x10;
  static constexpr std::uint8_t all_flags = 0x3f;
  static constexpr std::uint8_t compare_flag(int channel) {
    return static_cast<std::uint8_t>(2U << channel);
  }

  Counter(bool is_wide, int channels);

  void set_waveform_mode(int wgm);
  // For an ATtiny85's Timer1, whose channels choose PWM one by one. Its TOP is the captured value.
  void set_channel_modes(std::uint8_t pwm_channels, bool clears_at_top);
  // For an ATmega32U4's Timer4, which is like that with ten bits, and buffers TOP in PWM.
  void set_ten_bit_modes(std::uint8_t pwm_channels, bool is_dual_slope);
  void set_output_mode(int channel, int com);
  void write_count(std::uint16_t value);
  void write_compare(int channel, std::uint16_t value);
  void write_capture(std::uint16_t value);
  // Does nothing in the modes where ICRn is TOP.
  void capture();
  void force_compare(int channel);
  void clear_flags(std::uint8_t flags) { flags_ &= ~flags; }

  void advance(std::uint64_t ticks) {
    if (ticks <= quiet_) {
      coast(ticks);
    } else {
      advance_through_events(ticks);
    }
  }
  // The number of ticks after which one of these flags, now clear, has been set, or (if asked) a
  // connected output has changed. Nothing when that never happens.
  [[gnu::always_inline]] std::optional<std::uint64_t> ticks_until(std::uint8_t flags,
                                                                  bool or_output_change) const {
    flags &= ~flags_;
    const std::uint8_t watched_outputs = or_output_change ? connected_ : 0;
    if (flags == 0 && watched_outputs == 0) {
      return std::nullopt;
    }
    // The usual tick of a clock or of a tone needs no look at the matches on the way.
    const bool clears_at_match =
        mode_.slope == Slope::plain && mode_.top_from == TopFrom::compare_a;
    const bool comes_at_top = clears_at_match
                                  ? flags == compare_flag(0) && !is_match_blocked_
                                  : flags == overflow_flag && mode_.top_from == TopFrom::constant;
    const std::uint64_t ticks =
        comes_at_top && watched_outputs == 0 && !is_dual_slope() && count_ <= top()
            ? top() - count_ + 1
            : look_ahead(flags, watched_outputs);
    return ticks != 0 ? std::optional(ticks) : std::nullopt;
  }
  // For this many ticks the count only moves by step().
  std::uint32_t quiet_ticks() const { return quiet_; }
  int step() const { return is_counting_down_ ? -1 : 1; }

  std::uint16_t count() const { return count_; }
  std::uint16_t compare(int channel) const { return buffers_[channel]; }
  // The bits of a compare value that the mode uses.
  std::uint16_t compare_bits() const {
    return mode_.top_from == TopFrom::constant ? mode_.top : max_;
  }
  std::uint16_t captured() const { return capture_; }
  std::uint8_t flags() const { return flags_; }
  // A bit for each channel.
  std::uint8_t outputs() const { return outputs_; }
  std::uint8_t connected_outputs() const { return connected_; }

 private:
  enum class Slope : std::uint8_t { plain, fast_pwm, phase_correct, phase_and_frequency_correct };
  enum class TopFrom : std::uint8_t { constant, compare_a, capture };
  struct Mode {
    Slope slope;
    TopFrom top_from;
    std::uint16_t top = 0;
  };

  static Mode mode_for(bool is_wide, int wgm);
  void set_mode(Mode mode, std::uint8_t pwm_channels);
  bool is_pwm(int channel) const { return (pwm_channels_ >> channel & 1) != 0; }
  bool is_dual_slope() const { return mode_.slope >= Slope::phase_correct; }
  std::uint16_t top() const {
    return mode_.top_from == TopFrom::constant    ? mode_.top
           : mode_.top_from == TopFrom::compare_a ? compares_[0]
                                                  : capture_;
  }
  // For ticks_until. It gives 0 for never.
  std::uint64_t look_ahead(std::uint8_t flags, std::uint8_t watched_outputs) const;
  void coast(std::uint64_t ticks) {
    count_ = static_cast<std::uint16_t>(is_counting_down_ ? count_ - ticks : count_ + ticks);
    quiet_ -= static_cast<std::uint32_t>(ticks);
  }
  void advance_through_events(std::uint64_t ticks);
  bool tick();
  void match(int channel);
  void put_pwm_level(int channel, bool is_active);
  void plan();

  bool is_wide_;
  int channels_;
  std::uint16_t max_;
  Mode mode_;
  std::uint16_t count_ = 0;
  std::uint16_t capture_ = 0;
  std::uint16_t top_buffer_ = 0;
  std::array<std::uint16_t, 3> compares_{};
  std::array<std::uint16_t, 3> buffers_{};
  std::array<std::uint8_t, 3> output_modes_{};
  std::uint8_t pwm_channels_ = 0;
  bool has_channel_modes_ = false;
  bool has_ten_bits_ = false;
  std::uint8_t outputs_ = 0;
  std::uint8_t connected_ = 0;
  std::uint8_t flags_ = 0;
  bool is_counting_down_ = false;
  bool is_match_blocked_ = false;
  std::uint32_t quiet_ = 0;
};

}  // namespace avrhil
