// Turns samples of bouncing contacts into presses. It touches no register.
#pragma once

#include <stdint.h>

namespace hal {

constexpr int8_t no_button = -1;

// A sample has one bit for each closed contact. The contacts settle as a group, so buttons that
// go down together make one press: that of the lowest bit.
class Debouncer {
 public:
  // Forgets the past. The contacts in `closed` must open before they can count.
  void restart(uint8_t closed) {
    settled_ = closed;
    latest_ = closed;
    repeats_ = 0;
  }

  // The number of the button that this sample shows to be pressed, or no_button.
  int8_t sample(uint8_t closed) {
    if (closed != latest_) {
      latest_ = closed;
      repeats_ = 0;
      return no_button;
    }
    const uint8_t pressed = closed & ~settled_;
    if (closed == settled_ || ++repeats_ < (pressed != 0 ? press_repeats : release_repeats)) {
      return no_button;
    }
    settled_ = closed;
    return pressed != 0 ? __builtin_ctz(pressed) : no_button;
  }

 private:
  static constexpr uint8_t press_repeats = 3;
  static constexpr uint8_t release_repeats = 6;

  uint8_t settled_ = 0;
  uint8_t latest_ = 0;
  uint8_t repeats_ = 0;
};

}  // namespace hal
