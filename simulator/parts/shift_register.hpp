// A 74HC595, or a chain of them. Terminals: data, clock, latch, enable and clear (both active low,
// and harmless when left out), q0 and up, and out, which feeds a further chip. Setting: chips.
#pragma once

#include <deque>
#include <optional>

#include "simulator/parts/readout.hpp"

namespace avrhil {

class ShiftRegister : public Display {
 public:
  static constexpr int most_chips = 8;

  ShiftRegister(const PartDescription& description, Surroundings& surroundings);

  int width() const { return static_cast<int>(outputs_.size()); }
  // What the outputs drove when last whole; q0 is bit 0. Nothing while they are disabled.
  std::optional<std::uint64_t> value() const { return shown_; }
  // "00101101", with the last output first.
  std::string describe(std::optional<std::uint64_t> value) const;
  bool is_changing() const override { return pacer_.is_pending(); }
  void power_cycled() override;

 private:
  struct Inputs {
    bool data = false;
    bool clock = false;
    bool latch = false;
    bool enable = false;
    bool clear = true;
  };

  void inputs_changed();
  void drive_outputs();

  Net& data_;
  Net& clock_;
  Net& latch_;
  Net& enable_;
  Net& clear_;
  Driver serial_output_;
  std::deque<Driver> outputs_;
  Inputs inputs_;
  std::uint64_t shifted_ = 0;
  std::uint64_t latched_ = 0;
  std::optional<std::uint64_t> driven_;
  std::optional<std::uint64_t> shown_;
  Pacer pacer_;
};

}  // namespace avrhil
