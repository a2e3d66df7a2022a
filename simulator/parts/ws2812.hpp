// WS2812 colour LEDs: one, a strip, a ring or a matrix. Terminals: din, dout.
// Settings: count, columns, layout (progressive or serpentine), order (grb, rgb or grbw).
#pragma once

#include "simulator/parts/logic_input.hpp"
#include "simulator/parts/readout.hpp"
#include "simulator/trace/picture.hpp"

namespace avrhil {

class Ws2812 : public Display {
 public:
  Ws2812(const PartDescription& description, Surroundings& surroundings);

  // 0xRRGGBB in the order of the chain, when last whole.
  const std::vector<std::uint32_t>& colours() const { return shown_; }
  // What the LEDs show at this instant, one pixel each, laid out in rows.
  Picture picture() const;
  bool is_changing() const override { return pacer_.is_pending() || latch_.is_set(); }
  void power_cycled() override;

 private:
  void line_changed(bool high);
  void take_bit(bool bit);
  void latch_when_quiet();
  std::uint32_t colour_of(std::uint32_t word) const;

  std::string order_;
  std::vector<std::uint32_t> lit_;
  std::vector<std::uint32_t> shown_;
  int columns_;
  bool is_serpentine_;
  Cycles longest_zero_;
  Cycles longest_one_;
  Cycles reset_cycles_;
  std::vector<std::uint32_t> received_;
  std::uint32_t word_ = 0;
  std::size_t word_bits_ = 0;
  Cycles edge_at_ = 0;
  Driver output_;
  LogicInput input_;
  Alarm latch_;
  Pacer pacer_;
};

}  // namespace avrhil
