// The LCD of a Nokia 5110: 84 by 48 pixels, with a PCD8544 on SPI.
#pragma once

#include <array>

#include "simulator/buses/spi_target.hpp"
#include "simulator/parts/picture_frame.hpp"
#include "simulator/parts/readout.hpp"
#include "simulator/parts/timed.hpp"
#include "simulator/trace/redraws.hpp"

namespace avrhil {

// A pixel that is on counts as lit, although the glass shows it black.
struct Pcd8544Frame : PictureFrame {
  static constexpr int columns = 84;
  static constexpr int banks = 6;
  static constexpr std::size_t cells = std::size_t{columns} * banks;

  struct Cell {
    std::uint8_t bits = 0;
    Cycles written_at = 0;
  };
  // In the order of the bits D and E of the command.
  enum class Mode : std::uint8_t { blank, all_on, normal, inverse };
  struct View {
    Mode mode = Mode::blank;
    bool is_powered_down = true;
    bool has_voltage = false;
    bool operator==(const View&) const = default;
  };

  Pcd8544Frame() : PictureFrame(columns, 8 * banks) {}
  Dot dot(int x, int y) const override;
  std::string why_dark() const override;

  std::array<Cell, cells> memory{};
  View view;
  Cycles view_since = 0;
};

class Pcd8544 : public Display, public Photographable {
 public:
  Pcd8544(const PartDescription& description, Surroundings& surroundings);

  Picture screenshot() const override { return shown_.picture(); }
  void power_cycled() override { reset(); }

 private:
  struct Registers {
    int column = 0;
    int bank = 0;
    bool is_vertical = false;
    bool is_extended = false;
  };

  std::uint8_t exchange(std::uint8_t byte);
  bool only_stores(std::uint8_t byte, Cycles end) const;
  std::size_t next_cell() const {
    return registers_.bank * Pcd8544Frame::columns + registers_.column;
  }
  void obey(std::uint8_t command);
  void write(std::uint8_t bits);
  void set_view(Pcd8544Frame::View view);
  void reset();

  Pcd8544Frame shown_;
  Registers registers_;
  Net& is_data_;
  Net& reset_;
  SpiTarget bus_;
  Timed<Redraws> redraws_;
};

}  // namespace avrhil
