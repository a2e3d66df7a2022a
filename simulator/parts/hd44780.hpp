// A character LCD with an HD44780. Terminals: rs, rw, e, d0 to d7 and backlight (its anode); or sda
// and scl, for one with a PCF8574 backpack. Settings: columns, rows, rom (a00 or a02), address, and
// timing (false accepts bytes while the chip is busy).
#pragma once

#include <deque>
#include <memory>

#include "simulator/parts/hd44780_controller.hpp"
#include "simulator/parts/logic_input.hpp"
#include "simulator/parts/pcf8574.hpp"
#include "simulator/parts/readout.hpp"

namespace avrhil {

class Hd44780 : public Display {
 public:
  Hd44780(const PartDescription& description, Surroundings& surroundings);

  int rows() const { return rows_; }
  int columns() const { return columns_; }
  CharacterRom rom() const { return rom_; }
  // The chip when its text was last whole.
  const Hd44780Controller& shown() const { return shown_; }
  // Its rows then, joined by '\n'.
  std::string text() const;
  // The dots of a cell at this instant, counted from 0; nothing when the shape is not known.
  std::optional<Glyph> dots(int row, int column) const;
  bool is_backlit() const;

  bool is_changing() const override { return pacer_.is_pending(); }
  void power_cycled() override;

 private:
  void attach_backpack();
  void enable_rose();
  void enable_fell();
  void take(std::uint8_t byte, bool is_data);
  void note_boundary();
  void drive_bus(std::optional<std::uint8_t> byte);

  int columns_;
  int rows_;
  CharacterRom rom_;
  bool keeps_time_;
  Hd44780Controller chip_;
  Hd44780Controller shown_;
  // Of the states at the boundaries since then, the one with the most on it.
  std::optional<Hd44780Controller> fullest_;
  bool is_at_boundary_ = false;
  Net& select_;
  Net* read_write_ = nullptr;  // grounded when left out
  Net* backlight_ = nullptr;   // lit when left out
  std::deque<Driver> bus_;
  LogicInput enable_;
  bool is_reading_ = false;
  std::optional<std::uint8_t> first_half_;
  Cycles busy_until_ = 0;
  Pacer pacer_;
  std::unique_ptr<Pcf8574> backpack_;
  std::optional<Driver> backlight_transistor_;
};

}  // namespace avrhil
