#include "simulator/parts/max7219/max7219.hpp"

#include <map>
#include <utility>

#include "simulator/parts/settings.hpp"

namespace avrhil {
namespace {

constexpr int side = 8;
constexpr std::uint32_t led_red = 0xff0000;

Max7219Matrix::Layout layout_named(const std::string& name) {
  static const std::map<std::string, Max7219Matrix::Layout> layouts{
      {"fc16", {true, false, false}},
      {"parola", {true, false, true}},
      {"icstation", {true, true, true}},
      {"generic", {false, false, true}}};
  return layouts.at(name);
}

struct MatrixFrame : PictureFrame {
  MatrixFrame(std::vector<LedLatches::Latch> all, Max7219Matrix::Layout soldered, bool is_off)
      : PictureFrame(static_cast<int>(all.size()), side),
        latches(std::move(all)),
        layout(soldered),
        is_shut_down(is_off) {}

  Dot dot(int x, int y) const override {
    const int from_right = width - 1 - x;
    const int column = from_right % side;
    const int digit =
        (layout.has_digits_as_rows ? y : column) ^ (layout.counts_digits_backward ? side - 1 : 0);
    const int bit =
        (layout.has_digits_as_rows ? column : y) ^ (layout.counts_bits_backward ? side - 1 : 0);
    const LedLatches::Latch& latch = latches.at(from_right - column + digit);
    return {(latch.lit >> bit & 1) != 0 ? led_red : 0, latch.written_at};
  }
  std::string why_dark() const override { return is_shut_down ? "the chip is shut down" : ""; }

  std::vector<LedLatches::Latch> latches;
  Max7219Matrix::Layout layout;
  bool is_shut_down;
};

// The chip has segment a as bit 6, and g as bit 0.
SegmentDisplay::Segments segments_of(std::uint8_t lit) {
  unsigned segments = lit & SegmentDisplay::point;
  for (int bar = 0; bar < 7; ++bar) {
    segments |= (lit >> (6 - bar) & 1U) << bar;
  }
  return static_cast<SegmentDisplay::Segments>(segments);
}

}  // namespace

Max7219Matrix::Max7219Matrix(const PartDescription& description, Surroundings& surroundings)
    : Display(description, surroundings, ChannelKind::picture),
      layout_(layout_named(setting<std::string>(description, "layout"))),
      leds_(surroundings, own_showings(), side * setting<int>(description, "chain"),
            LedLatches::Use::dots, [this] { return photograph(); }),
      chain_(
          surroundings, description, [this](const char* pin) -> Net& { return terminal(pin); },
          leds_) {
  keep();
  own_showings().start(photograph());
}

std::shared_ptr<const PictureFrame> Max7219Matrix::photograph() const {
  return std::make_shared<MatrixFrame>(leds_.latches(), layout_, chain_.is_shut_down());
}

// Wokwi draws each LED as a white square.
Picture Max7219Matrix::screenshot() const {
  constexpr int scale = 8;
  const std::shared_ptr<const PictureFrame> frame = photograph();
  Picture picture{scale * frame->width, scale * frame->height, {}};
  for (int y = 0; y < picture.height; ++y) {
    for (int x = 0; x < picture.width; ++x) {
      picture.pixels.push_back(frame->dot(x / scale, y / scale).colour != 0 ? 0xffffff : 0);
    }
  }
  return picture;
}

Max7219Digits::Max7219Digits(const PartDescription& description, Surroundings& surroundings)
    : SegmentDisplay(description, surroundings),
      digits_of_a_chip_(setting<int>(description, "digits")),
      leds_(surroundings, own_showings(), side * setting<int>(description, "chain"),
            LedLatches::Use::digits, [this] { return photograph(); }),
      chain_(
          surroundings, description, [this](const char* pin) -> Net& { return terminal(pin); },
          leds_) {
  keep();
  own_showings().start(photograph());
}

std::shared_ptr<const Frame> Max7219Digits::photograph() const {
  std::vector<Segments> digits;
  const Cycles at = leds_.changed_at();
  for (std::size_t index = leds_.latches().size(); index-- > 0;) {
    if (index % side < digits_of_a_chip_) {
      digits.push_back(segments_of(leds_.latches()[index].lit));
    }
  }
  return std::make_shared<SegmentFrame>(std::move(digits), SegmentFrame::Change{at, at, at});
}

}  // namespace avrhil
