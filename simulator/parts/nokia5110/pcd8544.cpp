#include "simulator/parts/nokia5110/pcd8544.hpp"

#include <algorithm>

#include "simulator/parts/settings.hpp"

namespace avrhil {

using namespace std::chrono_literals;

PictureFrame::Dot Pcd8544Frame::dot(int x, int y) const {
  if (view.is_powered_down || !view.has_voltage || view.mode == Mode::blank) {
    return {0, view_since};
  }
  const Cell& cell = memory.at(y / 8 * columns + x);
  const bool is_set = (cell.bits >> y % 8 & 1) != 0;
  const bool is_on = view.mode == Mode::all_on || is_set != (view.mode == Mode::inverse);
  return {is_on ? 0xffffffU : 0, std::max(cell.written_at, view_since)};
}

std::string Pcd8544Frame::why_dark() const {
  if (view.is_powered_down) {
    return "the display is powered down";
  }
  if (!view.has_voltage) {
    return "its contrast voltage has not been set";
  }
  return view.mode == Mode::blank ? "the display is set to be blank" : "";
}

Pcd8544::Pcd8544(const PartDescription& description, Surroundings& surroundings)
    : Display(description, surroundings, ChannelKind::picture),
      is_data_(terminal("dc")),
      reset_(terminal("reset")),
      bus_(surroundings, full_name(description),
           {terminal("sck"), terminal("mosi"), terminal("cs")}, {.is_lenient = true},
           {.exchange = [this](std::uint8_t byte) { return exchange(byte); },
            .only_stores = [this](std::uint8_t byte,
                                  Cycles end) { return only_stores(byte, end); }}),
      redraws_(surroundings.scheduler, surroundings.clock, own_showings(), Pcd8544Frame::cells,
               30ms, [this] { return std::make_shared<Pcd8544Frame>(shown_); }) {
  keep(shown_, registers_);
  reset_.observe([this] {
    if (reset_.level().is_low()) {
      reset();
    }
  });
  own_showings().start(std::make_shared<Pcd8544Frame>(shown_));
  bus_.reset();
}

std::uint8_t Pcd8544::exchange(std::uint8_t byte) {
  if (reset_.level().is_low()) {
    return 0xff;
  }
  if (is_data_.level().is_high()) {
    write(byte);
  } else {
    redraws_.tell(&Redraws::note_jump);
    obey(byte);
  }
  return 0xff;
}

bool Pcd8544::only_stores(std::uint8_t byte, Cycles end) const {
  const std::size_t place = next_cell();
  return is_data_.level().is_high() && place + 1 < Pcd8544Frame::cells &&
         redraws_.tracker().is_silent_write(end, place, byte != shown_.memory.at(place).bits);
}

// The bias and the temperature coefficient change nothing that two colours can show.
void Pcd8544::obey(std::uint8_t command) {
  Pcd8544Frame::View view = shown_.view;
  if ((command & 0xf8) == 0x20) {
    view.is_powered_down = (command & 4) != 0;
    registers_.is_vertical = (command & 2) != 0;
    registers_.is_extended = (command & 1) != 0;
  } else if (registers_.is_extended) {
    view.has_voltage = command >= 0x80 ? command > 0x80 : view.has_voltage;
  } else if (command >= 0x80) {
    registers_.column = (command & 0x7f) % Pcd8544Frame::columns;
  } else if ((command & 0xf8) == 0x40) {
    registers_.bank = (command & 7) % Pcd8544Frame::banks;
  } else if ((command & 0xfa) == 0x08) {
    view.mode = static_cast<Pcd8544Frame::Mode>((command >> 1 & 2) | (command & 1));
  }
  set_view(view);
}

void Pcd8544::write(std::uint8_t bits) {
  const std::size_t place = next_cell();
  redraws_.tell(&Redraws::note_write, place, bits == 0, bits != shown_.memory.at(place).bits);
  shown_.memory.at(place) = {bits, now()};
  const auto next_column = [this] {
    return (registers_.column = (registers_.column + 1) % Pcd8544Frame::columns) == 0;
  };
  const auto next_bank = [this] {
    return (registers_.bank = (registers_.bank + 1) % Pcd8544Frame::banks) == 0;
  };
  if (registers_.is_vertical ? next_bank() && next_column() : next_column() && next_bank()) {
    redraws_.tell(&Redraws::note_completion);
  }
}

void Pcd8544::set_view(Pcd8544Frame::View view) {
  if (view != shown_.view) {
    const bool is_dark =
        view.is_powered_down || !view.has_voltage || view.mode == Pcd8544Frame::Mode::blank;
    redraws_.tell(&Redraws::note_replacement, is_dark, true);
    shown_.view = view;
    shown_.view_since = now();
  }
}

// A reset leaves the memory as it is.
void Pcd8544::reset() {
  set_view({});
  registers_ = {};
  bus_.reset();
}

}  // namespace avrhil
