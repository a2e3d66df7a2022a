// An OLED module with an SSD1306. Terminals: sda and scl; or sck, mosi, dc and cs for SPI; and
// reset. Settings: height (64 or 32), address.
#pragma once

#include <optional>

#include "simulator/parts/i2c_target.hpp"
#include "simulator/parts/logic_input.hpp"
#include "simulator/parts/readout.hpp"
#include "simulator/parts/ssd1306_controller.hpp"

namespace avrhil {

class Ssd1306 : public Display {
 public:
  Ssd1306(const PartDescription& description, Surroundings& surroundings);

  int height() const { return height_; }
  // The chip when its picture was last whole.
  const Ssd1306Controller& shown() const { return shown_; }
  // At this instant, in white on black.
  Picture picture() const { return chip_.picture(height_); }

  bool is_changing() const override { return pacer_.is_pending(); }
  void power_cycled() override;

 private:
  void attach_i2c();
  void attach_spi();
  void take_from_i2c(std::uint8_t byte);
  void take(std::uint8_t byte, bool is_data);
  void reset();

  int height_;
  Ssd1306Controller chip_;
  Ssd1306Controller shown_;
  std::optional<I2cTarget> i2c_;
  std::optional<std::uint8_t> control_byte_;
  std::optional<LogicInput> spi_clock_;
  std::optional<LogicInput> spi_select_;
  unsigned spi_bits_ = 1;  // behind a leading 1
  LogicInput reset_;
  Alarm scroll_;
  Pacer pacer_;
};

}  // namespace avrhil
