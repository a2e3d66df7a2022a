// A small pseudo-random generator (xorshift32). It touches no register.
#pragma once

#include <stdint.h>

namespace hal {

class Random {
 public:
  // The multiplication spreads small seeds over all the bits. A state of zero would stay zero.
  explicit constexpr Random(uint32_t seed)
      : state_((seed * UINT32_C(2654435761)) | (seed == 0 ? 1 : 0)) {}

  uint32_t next() {
    state_ ^= state_ << 13;
    state_ ^= state_ >> 17;
    state_ ^= state_ << 5;
    return state_;
  }

  // A number from 0 to limit - 1.
  uint8_t below(uint8_t limit) { return ((next() >> 16) * limit) >> 16; }

 private:
  uint32_t state_;
};

}  // namespace hal
