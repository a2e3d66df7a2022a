// An OLED module with an SSD1306.
#pragma once

#include <optional>

#include "simulator/buses/i2c_target.hpp"
#include "simulator/buses/spi_target.hpp"
#include "simulator/circuit/logic_input.hpp"
#include "simulator/parts/oled/ssd1306_controller.hpp"
#include "simulator/parts/picture_frame.hpp"
#include "simulator/parts/readout.hpp"
#include "simulator/parts/timed.hpp"
#include "simulator/trace/redraws.hpp"

namespace avrhil {

struct OledFrame : PictureFrame {
  OledFrame(Ssd1306Controller state, int rows)
      : PictureFrame(Ssd1306Controller::width, rows), chip(std::move(state)) {}
  Dot dot(int x, int y) const override;
  std::string why_dark() const override;
  Picture picture() const override { return chip.picture(height); }
  Ssd1306Controller::Pixel pixel(int x, int y) const { return chip.pixel(x, y, height); }

  Ssd1306Controller chip;
};

class Ssd1306 : public Display, public Photographable {
 public:
  Ssd1306(const PartDescription& description, Surroundings& surroundings);

  int height() const { return height_; }
  // What a person saw last, and the chip then.
  const OledFrame& frame() const { return seen<OledFrame>(); }
  const Ssd1306Controller& shown() const { return frame().chip; }
  // At this instant, in white on black.
  Picture picture() const { return chip_.picture(height_); }
  Picture screenshot() const override { return picture(); }

  void power_cycled() override;

 private:
  void attach_i2c();
  void attach_spi();
  void take_from_i2c(std::uint8_t byte);
  void take(std::uint8_t byte, bool is_data);
  void write(std::uint8_t byte);
  void obey(std::uint8_t byte);
  void reset();

  int height_;
  Ssd1306Controller chip_;
  std::optional<I2cTarget> i2c_;
  std::optional<std::uint8_t> control_byte_;
  std::optional<SpiTarget> spi_;
  LogicInput reset_;
  Alarm scroll_;
  Timed<Redraws> redraws_;
};

}  // namespace avrhil
