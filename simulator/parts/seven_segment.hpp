// A 7-segment display of one to eight digits, read as an eye reads it through the multiplexing.
// Terminals: a to g, dp, colon, and digit1 (the leftmost) and up. Settings: digits, common (cathode
// or anode), and digit_active (low or high), for commons that are switched by transistors.
#pragma once

#include <array>

#include "simulator/parts/readout.hpp"

namespace avrhil {

class SevenSegment : public Display {
 public:
  static constexpr int most_digits = 8;
  // A digit's segments: a is bit 0, g is bit 6.
  using Segments = std::uint16_t;
  static constexpr Segments point = 1 << 7;
  static constexpr Segments colon = 1 << 8;
  static constexpr Segments blur = 1 << 9;  // it changes too fast to read
  static constexpr char degree_sign = '*';

  SevenSegment(const PartDescription& description, Surroundings& surroundings);

  // When last whole, from the left.
  const std::vector<Segments>& digits() const { return shown_; }
  // "12.5", " 7", "Err". A dark digit is a space, and one that is no character is "?".
  std::string text() const;
  // The bars, without point or colon, can stand for this character: 5 and S look alike.
  static bool depicts(Segments segments, char character);
  static bool can_depict(char character);
  static bool is_legible(Segments segments);
  bool is_changing() const override { return alarm_.is_set(); }

 private:
  static constexpr std::size_t lines = 9;
  using Exposure = std::array<Cycles, lines>;

  void nets_changed();
  void expose();
  std::vector<Segments> develop() const;
  void look();

  bool segments_are_active_high_;
  bool digits_are_active_high_;
  std::array<Net*, lines> segment_nets_{};
  std::vector<Net*> digit_nets_;
  unsigned active_segments_ = 0;
  unsigned active_digits_ = 0;
  Cycles glance_;
  Cycles exposed_until_ = 0;
  Cycles changed_at_ = 0;
  std::vector<Exposure> exposures_;
  std::vector<Segments> glimpsed_;
  std::vector<Segments> shown_;
  int unsettled_glances_ = 0;
  Alarm alarm_;
};

}  // namespace avrhil
