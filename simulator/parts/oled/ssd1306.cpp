#include "simulator/parts/oled/ssd1306.hpp"

#include <fmt/core.h>

#include <utility>

#include "simulator/parts/settings.hpp"
#include "simulator/support/error.hpp"

namespace avrhil {
namespace {

using namespace std::chrono_literals;

constexpr std::uint8_t another_control_byte_follows = 0x80;
constexpr std::uint8_t data_follows = 0x40;
constexpr std::uint8_t status_when_off = 0x40;

}  // namespace

PictureFrame::Dot OledFrame::dot(int x, int y) const {
  const Ssd1306Controller::Pixel found = pixel(x, y);
  return {found.is_lit ? 0xffffffU : 0, found.written_at};
}

std::string OledFrame::why_dark() const {
  if (!chip.is_on()) {
    return "the display is off";
  }
  return chip.has_power() ? "" : "the display's charge pump is off";
}

// A driver with a buffer of one page stops to draw between pages, hence the long pause. A complete
// frame needs none.
Ssd1306::Ssd1306(const PartDescription& description, Surroundings& surroundings)
    : Display(description, surroundings, ChannelKind::picture),
      height_(setting<int>(description, "height")),
      reset_(terminal("reset"), [this](bool /*high*/) { reset(); }),
      scroll_(surroundings.scheduler,
              [this] {
                redraws_.tell(&Redraws::note_replacement, false, true);
                chip_.scroll(now());
                scroll_.set_in(this->surroundings().clock.cycles(chip_.scroll_interval()));
                redraws_.tell(&Redraws::note_completion);
              }),
      redraws_(surroundings.scheduler, surroundings.clock, own_showings(),
               Ssd1306Controller::width * Ssd1306Controller::pages, 30ms,
               [this] { return std::make_shared<OledFrame>(chip_, height_); }) {
  if (height_ % 32 != 0) {
    throw InputError(description.origin,
                     fmt::format("\"height\" of oled \"{}\" must be 64 or 32", name()));
  }
  if (description.nets.contains("sck")) {
    attach_spi();
  } else {
    attach_i2c();
  }
  keep(chip_, control_byte_);
  own_showings().start(std::make_shared<OledFrame>(chip_, height_));
}

void Ssd1306::power_cycled() {
  if (i2c_) {
    i2c_->reset();
  }
  reset();
}

void Ssd1306::attach_i2c() {
  i2c_.emplace(terminal("sda"), terminal("scl"), setting<int>(description(), "address"),
               I2cTarget::Handlers{.begin = [this] { control_byte_.reset(); },
                                   .write = [this](std::uint8_t byte) { take_from_i2c(byte); },
                                   .read = [this] { return chip_.is_on() ? 0 : status_when_off; }});
}

void Ssd1306::attach_spi() {
  const SpiTarget::Pins pins{terminal("sck"), terminal("mosi"), terminal("cs")};
  const Net& is_data = terminal("dc");
  const auto exchange = [this, &is_data](std::uint8_t byte) {
    take(byte, is_data.level().is_high());
    return std::uint8_t{0xff};
  };
  const auto only_stores = [this, &is_data](std::uint8_t byte, Cycles end) {
    return is_data.level().is_high() && !chip_.next_completes_frame() &&
           redraws_.tracker().is_silent_write(end, chip_.next_cell(), byte != chip_.next_bits());
  };
  spi_.emplace(surroundings(), full_name(description()), pins,
               SpiTarget::Format{.is_lenient = true},
               SpiTarget::Handlers{.exchange = exchange, .only_stores = only_stores});
}

void Ssd1306::take_from_i2c(std::uint8_t byte) {
  if (!control_byte_) {
    control_byte_ = byte;
    return;
  }
  take(byte, (*control_byte_ & data_follows) != 0);
  if ((*control_byte_ & another_control_byte_follows) != 0) {
    control_byte_.reset();
  }
}

void Ssd1306::take(std::uint8_t byte, bool is_data) {
  if (!reset_.net().level().is_low()) {
    is_data ? write(byte) : obey(byte);
  }
}

void Ssd1306::write(std::uint8_t byte) {
  redraws_.tell(&Redraws::note_write, chip_.next_cell(), byte == 0, byte != chip_.next_bits());
  chip_.write(byte, now());
  if (chip_.frame_is_complete()) {
    redraws_.tell(&Redraws::note_completion);
  }
}

void Ssd1306::obey(std::uint8_t byte) {
  redraws_.tell(&Redraws::note_jump);
  chip_.command(byte, now(),
                [this](bool is_dark) { redraws_.tell(&Redraws::note_replacement, is_dark, true); });
  if (chip_.scroll_interval() == 0us) {
    scroll_.cancel();
  } else if (!scroll_.is_set()) {
    scroll_.set_in(surroundings().clock.cycles(chip_.scroll_interval()));
  }
}

void Ssd1306::reset() {
  redraws_.tell(&Redraws::note_replacement, true, true);
  chip_ = {};
  if (spi_) {
    spi_->reset();
  }
  scroll_.cancel();
}

}  // namespace avrhil
