// A part's end of a clocked bus, which can take the first seven bits of a byte at once.
//
// Those bits only go into a shift register. So when nothing else watches the lines, the chip's SPI
// and TWI leap over them, and only the last bit has real edges. If the whole byte is only stored,
// SPI leaves out those edges too, and the CPU does not stop for them.
#pragma once

#include <cstdint>

#include "simulator/support/time.hpp"

namespace avrhil {

class Net;

inline constexpr int leapt_bits = 7;

struct ClockedBus {
  const Net& clock;
  const Net& data;
  const Net* answer = nullptr;  // SPI's MISO; I2C has none
  bool samples_on_rise = true;
  bool is_lowest_bit_first = false;
};

class Shifter {
 public:
  // Whether it is on this bus, and a byte that begins now would do nothing in it but shift until
  // the last bit.
  virtual bool can_leap(const ClockedBus& bus) const = 0;
  // Takes all but the last bit of `byte`, and puts out its own last bit. If it drives the answer,
  // it sets `answer` to its byte.
  virtual void leap(std::uint8_t byte, std::uint8_t& answer) = 0;

  // The rest is for SPI. Once it can leap: whether it would do nothing but store this byte, which
  // ends at `end`. If so, it may get `take_byte` in place of `leap` and the last edges.
  virtual bool only_stores(std::uint8_t /*byte*/, Cycles /*end*/) const { return false; }
  virtual void take_byte(std::uint8_t /*byte*/, std::uint8_t& /*answer*/) {}
  // The chip has read this net at the very edge at which the net changed.
  virtual void note_unsteady_read(const Net& /*answer*/) const {}

 protected:
  ~Shifter() = default;
};

}  // namespace avrhil
