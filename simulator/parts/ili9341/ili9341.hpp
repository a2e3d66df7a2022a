// A colour LCD module of up to 240 by 320 pixels, with an ILI9341 or an ST7789 on SPI.
#pragma once

#include <array>
#include <optional>

#include "simulator/buses/spi_target.hpp"
#include "simulator/circuit/logic_input.hpp"
#include "simulator/parts/ili9341/ili9341_frame.hpp"
#include "simulator/parts/readout.hpp"
#include "simulator/parts/timed.hpp"
#include "simulator/trace/redraws.hpp"

namespace avrhil {

class Ili9341 : public Display, public Photographable {
 public:
  Ili9341(const PartDescription& description, Surroundings& surroundings, ColourPanel panel = {});

  Picture screenshot() const override;
  void power_cycled() override;

 private:
  struct Counter {
    int first;
    int last;
    int value = 0;
    // True when it has gone round.
    bool step();
  };
  // All that a reset sets back.
  struct Registers {
    Counter column{0, Ili9341Memory::columns - 1};
    Counter page{0, Ili9341Memory::rows - 1};
    std::uint8_t access = 0;  // MADCTL
    std::uint8_t pixel_format = 0x66;
    std::uint8_t command = 0;
    std::array<std::uint8_t, 6> arguments{};
    std::size_t count = 0;       // of bytes since the command, or since the last pixel
    std::size_t first_read = 0;  // the byte of an answer that comes first
  };
  struct State {
    Ili9341Memory memory;
    Ili9341View view;
    Cycles view_since = 0;
    Registers registers;
    Cycles ready_at = 0;
  };
  struct Place {
    int column;
    int row;
  };

  std::uint8_t exchange(std::uint8_t byte);
  bool only_stores(Cycles end) const;
  void obey(std::uint8_t command);
  void take_argument(std::uint8_t byte);
  void take_pixel_byte(std::uint8_t byte);
  std::uint8_t answer();
  std::uint8_t pixel_answer();
  // Of the address counters, if they are on the panel.
  std::optional<Place> place() const;
  void advance();
  bool has_two_byte_pixels() const { return (state_.registers.pixel_format & 7) == 5; }
  void set_view(Ili9341View view);
  void reset();
  std::shared_ptr<const PictureFrame> photograph() const;

  ColourPanel panel_;
  std::optional<int> rotation_;
  std::uint8_t panel_access_;  // the bits of MADCTL that this panel's wiring turns over
  State state_;
  Net& is_data_;
  LogicInput reset_;
  SpiTarget bus_;
  Timed<Redraws> redraws_;
};

}  // namespace avrhil
