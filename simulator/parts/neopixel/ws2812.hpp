// WS2812 colour LEDs: one, a strip, a ring or a matrix.
#pragma once

#include "simulator/circuit/logic_input.hpp"
#include "simulator/parts/readout.hpp"
#include "simulator/parts/timed.hpp"
#include "simulator/trace/dwell.hpp"
#include "simulator/trace/picture.hpp"

namespace avrhil {

struct NeopixelFrame : Frame {
  NeopixelFrame(std::vector<std::uint32_t> lit, int row_length, bool runs_back)
      : colours(std::move(lit)), columns(row_length), is_serpentine(runs_back) {}
  Look look() const override { return {picture().encode()}; }
  bool resembles(const Frame& other, bool is_quick) const override;
  // One pixel for each LED, laid out in rows.
  Picture picture() const;

  std::vector<std::uint32_t> colours;  // 0xRRGGBB, in the order of the chain
  int columns;
  bool is_serpentine;
};

class Ws2812 : public Display, public Photographable {
 public:
  Ws2812(const PartDescription& description, Surroundings& surroundings);

  // What a person saw last.
  const std::vector<std::uint32_t>& colours() const { return seen<NeopixelFrame>().colours; }
  // What the LEDs show at this instant.
  Picture picture() const { return NeopixelFrame(state_.lit, columns_, is_serpentine_).picture(); }
  Picture screenshot() const override;
  void power_cycled() override;

 private:
  void line_changed(bool high);
  void take_edge(bool high, Cycles lasted);
  void take_bit(bool bit);
  void shift_in(bool bit);
  void latch_when_quiet();
  void light(const std::vector<std::uint32_t>& colours);
  std::uint32_t colour_of(std::uint32_t word) const;

  std::string order_;
  struct State {
    std::vector<std::uint32_t> lit;
    std::vector<std::uint32_t> received;
    std::uint32_t word = 0;
    std::size_t word_bits = 0;
    Cycles edge_at = 0;
  };
  State state_;
  int columns_;
  bool is_serpentine_;
  Cycles longest_zero_;
  Cycles longest_one_;
  Cycles reset_cycles_;
  Driver output_;
  LogicInput input_;
  Alarm latch_;
  Timed<Dwell> dwell_;
};

}  // namespace avrhil
