// An e-paper module of 128 by 296 pixels, with an SSD1680 on SPI.
#pragma once

#include <array>

#include "simulator/buses/spi_target.hpp"
#include "simulator/parts/picture_frame.hpp"
#include "simulator/parts/readout.hpp"
#include "simulator/parts/timed.hpp"
#include "simulator/trace/redraws.hpp"

namespace avrhil {

// Ink counts as lit, and bare paper as dark.
struct EpaperFrame : PictureFrame {
  static constexpr int columns = 128;
  static constexpr int rows = 296;
  static constexpr int row_bytes = columns / 8;
  using Plane = std::array<std::uint8_t, std::size_t{rows} * row_bytes>;

  EpaperFrame(int turns, std::uint32_t ink);
  Dot dot(int x, int y) const override;
  std::string why_dark() const override;
  bool has_colours() const override { return second_ink != 0; }

  int rotation;
  std::uint32_t second_ink;  // 0 on a panel that has only black
  Plane black{};
  Plane coloured{};
  Cycles refreshed_at = 0;
};

class Ssd1680 : public Display, public Photographable {
 public:
  Ssd1680(const PartDescription& description, Surroundings& surroundings);

  Picture screenshot() const override;
  void power_cycled() override;

 private:
  struct Counter {
    int first;
    int last;
    int value = 0;
    // True when it has gone round.
    bool step(bool goes_up, int limit);
  };
  // All that a reset sets back.
  struct Registers {
    Counter x{0, 0x15};  // in bytes
    Counter y{0, EpaperFrame::rows - 1};
    std::uint8_t entry_mode = 3;
    std::uint8_t memory_options = 0;
    std::uint8_t sequence = 0xff;
    bool scans_backward = false;
    bool has_voltages = false;
    bool is_asleep = false;
    bool is_refreshing = false;
    std::uint8_t command = 0xff;
    std::array<std::uint8_t, 4> arguments{};
    std::size_t count = 0;
  };

  void take(std::uint8_t byte);
  void obey(std::uint8_t command);
  void take_argument(std::uint8_t byte);
  void write(EpaperFrame::Plane& plane, std::uint8_t bits);
  void activate();
  void be_busy(Duration time);
  void finish();
  void reset();

  EpaperFrame shown_;
  EpaperFrame::Plane white_memory_{};
  EpaperFrame::Plane colour_memory_{};
  Registers registers_;
  Net& is_data_;
  Driver busy_;
  Alarm done_;
  Net& reset_;
  SpiTarget bus_;
  Timed<Redraws> redraws_;
};

}  // namespace avrhil
