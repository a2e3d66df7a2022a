// An OLED module of 128 by 128 pixels, with an SH1107 on I2C.
#pragma once

#include <array>
#include <optional>

#include "simulator/buses/i2c_target.hpp"
#include "simulator/parts/picture_frame.hpp"
#include "simulator/parts/readout.hpp"
#include "simulator/parts/timed.hpp"
#include "simulator/trace/redraws.hpp"

namespace avrhil {

struct Sh1107Frame : PictureFrame {
  static constexpr int side = 128;
  static constexpr int pages = side / 8;
  static constexpr std::size_t cells = std::size_t{side} * pages;

  struct Cell {
    std::uint8_t bits = 0;
    Cycles written_at = 0;
  };
  // Unlike an SSD1306, the chip scans the memory's columns, so most of this acts sideways.
  struct View {
    bool is_on = false;
    bool is_inverse = false;
    bool is_all_lit = false;
    bool scans_backward = false;
    bool mirrors_pages = false;
    int start_line = 0;
    int offset = 0;
    int last_line = side - 1;
    bool operator==(const View&) const = default;
  };

  explicit Sh1107Frame(int column) : PictureFrame(side, side), first_column(column) {}
  Dot dot(int x, int y) const override;
  std::string why_dark() const override { return view.is_on ? "" : "the display is off"; }

  int first_column;
  std::array<Cell, cells> memory{};
  View view;
  Cycles view_since = 0;
};

class Sh1107 : public Display, public Photographable {
 public:
  Sh1107(const PartDescription& description, Surroundings& surroundings);

  Picture screenshot() const override { return shown_.picture(); }
  void power_cycled() override;

 private:
  struct Registers {
    int column = 0;
    int page = 0;
    bool is_vertical = false;
    std::optional<std::uint8_t> control;  // the byte that says what the next ones are
    std::optional<std::uint8_t> command;  // one that waits for its argument
  };

  void take(std::uint8_t byte);
  void obey(std::uint8_t command, int argument);
  void write(std::uint8_t bits);
  void set_view(const Sh1107Frame::View& view);

  Sh1107Frame shown_;
  Registers registers_;
  I2cTarget bus_;
  Timed<Redraws> redraws_;
};

}  // namespace avrhil
