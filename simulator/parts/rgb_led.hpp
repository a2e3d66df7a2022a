// An RGB LED, seen as one colour. Terminals: red, green, blue, common.
// Setting: common (cathode or anode).
#pragma once

#include <array>

#include "simulator/parts/readout.hpp"
#include "simulator/trace/picture.hpp"

namespace avrhil {

class RgbLed : public Display {
 public:
  RgbLed(const PartDescription& description, Surroundings& surroundings);

  // 0xRRGGBB when last whole: each part is the duty of that colour, as analogWrite counts it.
  std::uint32_t colour() const { return shown_; }
  bool is_changing() const override { return alarm_.is_set(); }

 private:
  // One of the three LEDs, with its latest period of PWM.
  struct Die {
    Net* net;
    bool is_lit = false;
    Cycles lit_at = -never;
    Cycles dark_at = -never;
    Cycles period = never;
    Cycles lit_cycles = 0;
  };

  void nets_changed();
  bool is_pulsing(const Die& die) const;
  void look();

  bool has_common_anode_;
  Net& common_;
  std::array<Die, 3> dice_;
  Cycles glance_;
  Cycles slowest_period_;
  std::uint32_t shown_ = 0;
  std::uint32_t glimpsed_ = 0;
  int unsettled_glances_ = 0;
  Alarm alarm_;
};

// No part of one colour is further than `tolerance` from that part of the other.
bool colours_agree(std::uint32_t first, std::uint32_t second, int tolerance);

}  // namespace avrhil
