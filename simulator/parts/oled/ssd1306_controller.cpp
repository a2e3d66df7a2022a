#include "simulator/parts/oled/ssd1306_controller.hpp"

#include <algorithm>
#include <utility>

namespace avrhil {
namespace {

using namespace std::chrono_literals;

constexpr int all_rows = 64;
// 54 periods of the 370 kHz oscillator.
constexpr Duration row_time = 146us;
constexpr std::array<int, 8> frames_per_scroll{5, 64, 128, 256, 3, 4, 25, 2};

std::size_t arguments_of(std::uint8_t command) {
  switch (command) {
    case 0x26:
    case 0x27:
      return 6;
    case 0x29:
    case 0x2a:
      return 5;
    case 0x21:
    case 0x22:
    case 0xa3:
      return 2;
    default:
      constexpr std::array<std::uint8_t, 12> with_one{0x20, 0x23, 0x81, 0x8d, 0xa8, 0xad,
                                                      0xd3, 0xd5, 0xd6, 0xd9, 0xda, 0xdb};
      return std::count(with_one.begin(), with_one.end(), command);
  }
}

}  // namespace

bool Ssd1306Controller::Counter::step() {
  const bool goes_round = value == last;
  value = goes_round ? first : value + 1 < limit ? value + 1 : 0;
  return goes_round;
}

void Ssd1306Controller::command(std::uint8_t byte, Cycles now,
                                const std::function<void(bool)>& before_new_view) {
  command_.push_back(byte);
  if (command_.size() <= arguments_of(command_.front())) {
    return;
  }
  const View view = view_;
  if (!set_address() && !set_scroll()) {
    set_view();
  }
  if (view_ != view) {
    const View new_view = std::exchange(view_, view);
    before_new_view(!new_view.is_on || !new_view.has_power);
    view_ = new_view;
    view_changed_at_ = now;
  }
  command_.clear();
}

bool Ssd1306Controller::set_address() {
  const int code = command_.front();
  if (code < 0x10) {
    column_.value = (column_.value & 0x70) | code;
  } else if (code < 0x20) {
    column_.value = (column_.value & 0x0f) | (code & 7) << 4;
  } else if (code == 0x20) {
    addressing_ = static_cast<Addressing>(std::min(command_[1] & 3, 2));
  } else if (code == 0x21 || code == 0x22) {
    Counter& counter = code == 0x21 ? column_ : page_;
    counter.first = command_[1] % counter.limit;
    counter.last = command_[2] % counter.limit;
    counter.value = counter.first;
  } else if (code == 0xa0 || code == 0xa1) {
    mirrors_columns_ = code == 0xa1;
  } else if (code >= 0xb0 && code < 0xb8) {
    page_.value = code & 7;
  } else {
    return false;
  }
  return true;
}

bool Ssd1306Controller::set_scroll() {
  const int code = command_.front();
  if (code == 0x26 || code == 0x27 || code == 0x29 || code == 0x2a) {
    scroll_.goes_left = code == 0x27 || code == 0x2a;
    scroll_.first_page = command_[2] & 7;
    scroll_.frames = frames_per_scroll.at(command_[3] & 7);
    scroll_.last_page = command_[4] & 7;
    scroll_.rows = code >= 0x29 ? command_[5] % all_rows : 0;
  } else if (code == 0x2e || code == 0x2f) {
    scroll_.is_active = code == 0x2f;
    view_.scrolled_rows = 0;
  } else if (code == 0xa3) {
    scroll_.fixed_rows = command_[1] % all_rows;
    scroll_.moving_rows = command_[2] & 0x7f;
  } else {
    return false;
  }
  return true;
}

// Contrast, clock, precharge and the like change nothing that a picture in two colours can show.
void Ssd1306Controller::set_view() {
  const int code = command_.front();
  const int argument = command_.back();
  if (code >= 0x40 && code < 0x80) {
    view_.start_line = code % all_rows;
  } else if (code == 0x8d) {
    view_.has_power = (argument & 0x04) != 0;
  } else if (code == 0xa4 || code == 0xa5) {
    view_.is_all_lit = code == 0xa5;
  } else if (code == 0xa6 || code == 0xa7) {
    view_.is_inverse = code == 0xa7;
  } else if (code == 0xa8 && argument % all_rows >= 15) {
    view_.last_row = argument % all_rows;
  } else if (code == 0xae || code == 0xaf) {
    view_.is_on = code == 0xaf;
  } else if (code >= 0xc0 && code < 0xd0) {
    view_.scans_backward = code >= 0xc8;
  } else if (code == 0xd3) {
    view_.offset = argument % all_rows;
  } else if (code == 0xda) {
    view_.interleaves_rows = (argument & 0x10) != 0;
    view_.swaps_halves = (argument & 0x20) != 0;
  }
}

void Ssd1306Controller::write(std::uint8_t data, Cycles now) {
  memory_[page_.value][next_x()] = {data, now};
  frame_is_complete_ = next_completes_frame();
  if (addressing_ == Addressing::page) {
    column_.value = (column_.value + 1) % width;
    return;
  }
  Counter& fast = addressing_ == Addressing::horizontal ? column_ : page_;
  Counter& slow = addressing_ == Addressing::horizontal ? page_ : column_;
  if (fast.step()) {
    slow.step();
  }
}

Duration Ssd1306Controller::scroll_interval() const {
  return scroll_.is_active && view_.is_on ? row_time * (view_.last_row + 1) * scroll_.frames : 0us;
}

// Sideways the chip moves the memory itself, which is why it must be rewritten afterwards.
void Ssd1306Controller::scroll(Cycles now) {
  for (int page = scroll_.first_page; page <= scroll_.last_page; ++page) {
    auto& columns = memory_.at(page);
    std::rotate(columns.begin(), columns.begin() + (scroll_.goes_left ? 1 : width - 1),
                columns.end());
  }
  view_.scrolled_rows = (view_.scrolled_rows + scroll_.rows) % std::max(scroll_.moving_rows, 1);
  view_changed_at_ = now;
}

std::optional<int> Ssd1306Controller::row_shown_at(int y, int height) const {
  // From the bottom, a tall panel's rows go to COM0, COM32, COM1 ..., and a short one's in order.
  const int from_bottom = height - 1 - y;
  int pin = height == all_rows ? from_bottom / 2 + from_bottom % 2 * 32 : from_bottom;
  pin ^= view_.swaps_halves ? 32 : 0;
  const int common = view_.interleaves_rows ? pin % 32 * 2 + pin / 32 : pin;
  int row = ((view_.scans_backward ? view_.last_row - common : common) + view_.offset + all_rows) %
            all_rows;
  if (!view_.is_on || !view_.has_power || row > view_.last_row) {
    return std::nullopt;
  }
  if (row >= scroll_.fixed_rows && row < scroll_.fixed_rows + scroll_.moving_rows) {
    row =
        scroll_.fixed_rows + (row - scroll_.fixed_rows + view_.scrolled_rows) % scroll_.moving_rows;
  }
  return (row + view_.start_line) % all_rows;
}

bool Ssd1306Controller::is_lit(bool is_set) const {
  return view_.is_all_lit || is_set != view_.is_inverse;
}

Ssd1306Controller::Pixel Ssd1306Controller::pixel(int x, int y, int height) const {
  const std::optional<int> row = row_shown_at(y, height);
  if (!row) {
    return {false, view_changed_at_};
  }
  const Column& column = memory_.at(*row / 8).at(x);
  return {is_lit((column.bits >> *row % 8 & 1) != 0),
          std::max(column.written_at, view_changed_at_)};
}

Picture Ssd1306Controller::picture(int height) const {
  constexpr std::uint32_t white = 0xffffff;
  Picture picture{width, height, std::vector<std::uint32_t>(width * height)};
  // Side by side, the bits can go through the host's vector registers.
  std::array<std::array<std::uint32_t, width>, pages> lit;
  const std::uint32_t if_set = is_lit(true) ? 0xff : 0;
  const std::uint32_t if_clear = is_lit(false) ? 0xff : 0;
  for (int page = 0; page < pages; ++page) {
    for (int x = 0; x < width; ++x) {
      const std::uint32_t bits = memory_[page][x].bits;
      lit[page][x] = (bits & if_set) | (~bits & if_clear);
    }
  }
  for (int y = 0; y < height; ++y) {
    if (const std::optional<int> row = row_shown_at(y, height)) {
      const std::uint32_t mask = 1U << *row % 8;
      std::array<std::uint32_t, width> line = lit.at(*row / 8);
      for (std::uint32_t& pixel : line) {
        pixel = (pixel & mask) != 0 ? white : 0;
      }
      std::ranges::copy(line, &picture.pixels[y * width]);
    }
  }
  return picture;
}

}  // namespace avrhil
