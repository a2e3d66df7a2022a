#include "simulator/parts/sh1107/sh1107.hpp"

#include <algorithm>
#include <utility>

#include "simulator/parts/settings.hpp"

namespace avrhil {
namespace {

using namespace std::chrono_literals;

constexpr std::uint8_t is_for_one_byte = 0x80;
constexpr std::uint8_t is_for_data = 0x40;
constexpr std::uint8_t sh1107_id = 0x07;
constexpr std::uint8_t says_it_is_off = 0x40;
constexpr std::array<std::uint8_t, 8> with_argument{0x81, 0xa8, 0xad, 0xd3, 0xd5, 0xd9, 0xdb, 0xdc};
// An SSD1306's, which U8g2 sends to this chip too, as 0xda 0x12.
constexpr std::uint8_t common_pins = 0xda;

}  // namespace

PictureFrame::Dot Sh1107Frame::dot(int x, int y) const {
  const int common = view.scans_backward ? view.last_line - x : x;
  const int line = (common + view.offset + side) % side;
  if (!view.is_on || line > view.last_line) {
    return {0, view_since};
  }
  const int row = view.mirrors_pages ? side - 1 - y : y;
  const Cell& cell = memory.at(row / 8 * side + (line + view.start_line + first_column) % side);
  const bool is_set = (cell.bits >> row % 8 & 1) != 0;
  return {view.is_all_lit || is_set != view.is_inverse ? 0xffffffU : 0,
          std::max(cell.written_at, view_since)};
}

Sh1107::Sh1107(const PartDescription& description, Surroundings& surroundings)
    : Display(description, surroundings, ChannelKind::picture),
      shown_(setting<int>(description, "first_column")),
      bus_(terminal("sda"), terminal("scl"), setting<int>(description, "address"),
           {.begin = [this] { registers_.control.reset(); },
            .write = [this](std::uint8_t byte) { take(byte); },
            .read = [this] { return sh1107_id | (shown_.view.is_on ? 0 : says_it_is_off); }}),
      redraws_(surroundings.scheduler, surroundings.clock, own_showings(), Sh1107Frame::cells, 30ms,
               [this] { return std::make_shared<Sh1107Frame>(shown_); }) {
  keep(shown_, registers_);
  own_showings().start(std::make_shared<Sh1107Frame>(shown_));
}

void Sh1107::power_cycled() {
  set_view({});
  shown_.memory = {};
  registers_ = {};
  bus_.reset();
}

void Sh1107::take(std::uint8_t byte) {
  const std::optional<std::uint8_t> control = registers_.control;
  if (!control || (*control & is_for_one_byte) != 0) {
    registers_.control = control ? std::nullopt : std::optional(byte);
  }
  if (!control) {
    return;
  }
  if ((*control & is_for_data) != 0) {
    write(byte);
    return;
  }
  redraws_.tell(&Redraws::note_jump);
  if (const auto command = std::exchange(registers_.command, std::nullopt)) {
    obey(*command, byte % Sh1107Frame::side);
  } else if (std::ranges::count(with_argument, byte) > 0 || byte == common_pins) {
    registers_.command = byte;
  } else {
    obey(byte, 0);
  }
}

// Contrast, clock and voltages change nothing that a picture in two colours can show.
void Sh1107::obey(std::uint8_t command, int argument) {
  Sh1107Frame::View view = shown_.view;
  const int pair = command & 0xfe;
  const bool is_odd = (command & 1) != 0;
  if (command < 0x10) {
    registers_.column = (registers_.column & 0x70) | command;
  } else if (command < 0x18) {
    registers_.column = (registers_.column & 0x0f) | (command & 7) << 4;
  } else if (pair == 0x20) {
    registers_.is_vertical = is_odd;
  } else if (pair == 0xa0) {
    view.mirrors_pages = is_odd;
  } else if (pair == 0xa4) {
    view.is_all_lit = is_odd;
  } else if (pair == 0xa6) {
    view.is_inverse = is_odd;
  } else if (command == 0xa8) {
    view.last_line = argument;
  } else if (pair == 0xae) {
    view.is_on = is_odd;
  } else if ((command & 0xf0) == 0xb0) {
    registers_.page = command & 0x0f;
  } else if ((command & 0xf0) == 0xc0) {
    view.scans_backward = (command & 8) != 0;
  } else if (command == 0xd3) {
    view.offset = argument;
  } else if (command == 0xdc) {
    view.start_line = argument;
  }
  set_view(view);
}

void Sh1107::write(std::uint8_t bits) {
  const std::size_t place = registers_.page * Sh1107Frame::side + registers_.column;
  redraws_.tell(&Redraws::note_write, place, bits == 0, bits != shown_.memory.at(place).bits);
  shown_.memory.at(place) = {bits, now()};
  const bool is_last = registers_.page == Sh1107Frame::pages - 1 &&
                       (registers_.column + 1) % Sh1107Frame::side == shown_.first_column;
  if (registers_.is_vertical) {
    registers_.page = (registers_.page + 1) % Sh1107Frame::pages;
  }
  if (!registers_.is_vertical || registers_.page == 0) {
    registers_.column = (registers_.column + 1) % Sh1107Frame::side;
  }
  if (is_last) {
    redraws_.tell(&Redraws::note_completion);
  }
}

void Sh1107::set_view(const Sh1107Frame::View& view) {
  if (view != shown_.view) {
    redraws_.tell(&Redraws::note_replacement, !view.is_on, true);
    shown_.view = view;
    shown_.view_since = now();
  }
}

}  // namespace avrhil
