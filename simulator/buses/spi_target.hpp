// The SPI side of a part, at pin level, so that the SPI unit and bit-banged firmware both reach it.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>

#include "simulator/circuit/shifter.hpp"
#include "simulator/circuit/surroundings.hpp"

namespace avrhil {

class SpiTarget final : public Shifter {
 public:
  struct Pins {
    Net& clock;
    Net& data_in;             // MOSI
    Net& select;              // active low
    Net* data_out = nullptr;  // MISO, which floats unless the part is selected
  };

  struct Format {
    int mode = 0;  // 0 to 3. A part in mode 0 works in mode 3 too, and one in mode 1 in mode 2
    bool is_lowest_bit_first = false;
    // Otherwise the part is not selected until something pulls the pin low, and data that changes
    // on the very edge that samples it is missed. Such data gets a warning either way.
    bool is_lenient = false;
  };

  // Each may be left out. The first two give the byte that goes out in the next exchange.
  struct Handlers {
    std::function<std::uint8_t()> select = [] { return std::uint8_t{0xff}; };
    std::function<std::uint8_t(std::uint8_t)> exchange = [](std::uint8_t) {
      return std::uint8_t{0xff};
    };
    std::function<void()> deselect = [] {};
    // For speed only: true if an exchange of this byte by the cycle `end` would change nothing but
    // the part's own state. It must then drive no pin, set no alarm, record nothing and stop no
    // run.
    std::function<bool(std::uint8_t byte, Cycles end)> only_stores = [](std::uint8_t, Cycles) {
      return false;
    };
  };

  // `name` is for messages: "device.adc". The part calls reset() once it is ready to be selected.
  SpiTarget(Surroundings& surroundings, std::string name, Pins pins, Format format,
            Handlers handlers);
  // As at power on: a part whose pin is low already is selected.
  void reset();
  // The bits of a byte that is not yet whole, in their places in it.
  int bits_so_far() const { return state_.bits; }
  std::uint8_t byte_so_far() const { return state_.incoming; }

 private:
  struct State {
    bool is_selected = false;
    bool clock_is_high = false;
    bool data_is_high = false;
    Cycles data_changed_at = -1;
    int bits = 0;  // that have been sampled of this byte
    std::uint8_t incoming = 0;
    std::uint8_t outgoing = 0xff;
  };

  bool can_leap(const ClockedBus& bus) const override;
  void leap(std::uint8_t byte, std::uint8_t& answer) override;
  bool only_stores(std::uint8_t byte, Cycles end) const override;
  void take_byte(std::uint8_t byte, std::uint8_t& answer) override;
  void note_unsteady_read(const Net& answer) const override;
  void set_selected(bool is_selected);
  void data_changed();
  void clock_changed();
  bool sample();
  void put_bit();
  unsigned mask() const {
    return format_.is_lowest_bit_first ? 1U << state_.bits : 0x80U >> state_.bits;
  }
  bool samples_on_rise() const { return format_.mode == 0 || format_.mode == 3; }

  Surroundings& surroundings_;
  std::string name_;
  Pins pins_;
  Format format_;
  Handlers handlers_;
  std::optional<Driver> output_;
  State state_;
  Kept kept_{surroundings_.scheduler.states, state_};
};

}  // namespace avrhil
