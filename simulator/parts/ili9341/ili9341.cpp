#include "simulator/parts/ili9341/ili9341.hpp"

#include <algorithm>
#include <utility>

#include "simulator/parts/settings.hpp"

namespace avrhil {
namespace {

using namespace std::chrono_literals;

enum Command : std::uint8_t {
  software_reset = 0x01,
  read_status = 0x09,
  read_power_mode = 0x0a,
  read_access = 0x0b,
  read_pixel_format = 0x0c,
  read_image_format = 0x0d,
  read_diagnosis = 0x0f,
  sleep_in = 0x10,
  sleep_out = 0x11,
  partial_mode = 0x12,
  inversion_off = 0x20,
  inversion_on = 0x21,
  display_off = 0x28,
  display_on = 0x29,
  column_address = 0x2a,
  page_address = 0x2b,
  memory_write = 0x2c,
  memory_read = 0x2e,
  scrolling_area = 0x33,
  memory_access = 0x36,
  scrolling_start = 0x37,
  idle_off = 0x38,
  idle_on = 0x39,
  set_pixel_format = 0x3a,
  continue_write = 0x3c,
  continue_read = 0x3e,
  function_control = 0xb6,
  read_model = 0xd3,
  read_index = 0xd9,
};

// Of MADCTL.
constexpr std::uint8_t mirror_rows = 0x80;
constexpr std::uint8_t mirror_columns = 0x40;
constexpr std::uint8_t exchange_axes = 0x20;
constexpr std::uint8_t bgr = 0x08;

constexpr int columns = Ili9341Memory::columns;
constexpr int rows = Ili9341Memory::rows;

std::uint8_t panel_access(const PartDescription& part) {
  return (setting<bool>(part, "flip_x") ? mirror_columns : 0) |
         (setting<bool>(part, "flip_y") ? mirror_rows : 0) |
         (setting<bool>(part, "swap_xy") ? exchange_axes : 0);
}

// The chip repeats the highest of five bits as the lowest of six.
std::uint32_t widen(std::uint32_t five_bits) {
  return five_bits << 1 | five_bits >> 4;
}

}  // namespace

bool Ili9341::Counter::step() {
  const bool goes_round = value >= last;
  value = goes_round ? first : value + 1;
  return goes_round;
}

Ili9341::Ili9341(const PartDescription& description, Surroundings& surroundings, ColourPanel panel)
    : Display(description, surroundings, ChannelKind::picture),
      panel_(panel),
      rotation_(description.settings.contains("rotation")
                    ? std::optional(setting<int>(description, "rotation"))
                    : std::nullopt),
      panel_access_(panel.is_st7789 ? 0 : panel_access(description)),
      state_{.view = {.rotation = rotation_.value_or(0),
                      .is_mounted = rotation_.has_value(),
                      .panel = panel}},
      is_data_(terminal("dc")),
      reset_(terminal("reset"),
             [this](bool is_high) {
               if (!is_high) {
                 reset();
               }
             }),
      bus_(surroundings, full_name(description),
           {terminal("sck"), terminal("mosi"), terminal("cs"),
            description.nets.contains("miso") ? &terminal("miso") : nullptr},
           {.is_lenient = true},
           {.exchange = [this](std::uint8_t byte) { return exchange(byte); },
            .only_stores = [this](std::uint8_t, Cycles end) { return only_stores(end); }}),
      redraws_(surroundings.scheduler, surroundings.clock, own_showings(), columns * rows, 10ms,
               [this] { return photograph(); }) {
  keep(state_);
  own_showings().start(photograph());
}

std::shared_ptr<const PictureFrame> Ili9341::photograph() const {
  return std::make_shared<Ili9341Frame>(state_.memory, state_.view, state_.view_since);
}

// Wokwi leaves the bits that were not sent at 0.
Picture Ili9341::screenshot() const {
  Picture picture = photograph()->picture();
  for (std::uint32_t& pixel : picture.pixels) {
    pixel &= has_two_byte_pixels() ? 0xf8fcf8 : 0xfcfcfc;
  }
  return picture;
}

void Ili9341::power_cycled() {
  reset();
  state_.memory = {};
  state_.ready_at = 0;
  bus_.reset();
}

void Ili9341::reset() {
  state_.registers = {};
  set_view({});
}

void Ili9341::set_view(Ili9341View view) {
  const unsigned access =
      state_.registers.access ^ panel_access_ ^ (panel_.is_st7789 ? mirror_rows : 0);
  view.panel = panel_;
  view.is_mounted = rotation_.has_value();
  view.sends_red_first = (access & bgr) != 0;
  view.rotation = rotation_.value_or(((access & mirror_rows) != 0 ? 2 : 0) +
                                     ((access & exchange_axes) != 0 ? 1 : 0));
  if (view != state_.view) {
    redraws_.tell(&Redraws::note_replacement, view.is_dark(), true);
    state_.view = view;
    state_.view_since = now();
  }
}

std::uint8_t Ili9341::exchange(std::uint8_t byte) {
  if (reset_.net().level().is_low()) {
    return 0;
  }
  const std::uint8_t command = state_.registers.command;
  if (!is_data_.level().is_high()) {
    obey(byte);
  } else if (command == memory_write || command == continue_write) {
    take_pixel_byte(byte);
    return 0;
  } else {
    take_argument(byte);
  }
  return answer();
}

bool Ili9341::only_stores(Cycles end) const {
  const std::uint8_t command = state_.registers.command;
  if (!is_data_.level().is_high() || (command != memory_write && command != continue_write)) {
    return false;
  }
  const std::optional<Place> at = place();
  return !at || redraws_.tracker().is_silent_write(end, at->row * columns + at->column, true);
}

void Ili9341::obey(std::uint8_t command) {
  if (now() < state_.ready_at && command != 0) {
    surroundings().diagnostics.warn(
        full_name(description()) +
        " got a command within 5 ms of a software reset or of waking, and a real one may lose it");
  }
  Registers& registers = state_.registers;
  registers.first_read = registers.command == read_index ? registers.arguments[0] & 0x0f : 0;
  registers.command = command;
  registers.count = 0;
  redraws_.tell(&Redraws::note_jump);
  Ili9341View view = state_.view;
  switch (command) {
    case software_reset:
      state_.ready_at = now() + surroundings().clock.cycles(5ms);
      return reset();
    case sleep_in:
    case sleep_out:
      if (!std::exchange(view.is_awake, command == sleep_out) && view.is_awake) {
        state_.ready_at = now() + surroundings().clock.cycles(5ms);
      }
      break;
    case partial_mode:
      return surroundings().diagnostics.warn(
          full_name(description()) + " has no model of the partial mode, and shows every row");
    case inversion_off:
    case inversion_on:
      view.is_inverse = command == inversion_on;
      break;
    case display_off:
    case display_on:
      view.is_on = command == display_on;
      break;
    case idle_off:
    case idle_on:
      view.has_eight_colours = command == idle_on;
      break;
    case memory_write:
    case memory_read:
      registers.column.value = registers.column.first;
      registers.page.value = registers.page.first;
      return;
    default:
      return;
  }
  set_view(view);
}

// Power, gamma and frame rates change nothing that a picture can show.
void Ili9341::take_argument(std::uint8_t byte) {
  Registers& registers = state_.registers;
  if (registers.count < registers.arguments.size()) {
    registers.arguments[registers.count] = byte;
  }
  const auto has = [count = ++registers.count, &registers](Command command, std::size_t bytes) {
    return registers.command == command && count == bytes;
  };
  const auto word = [&](std::size_t at) {
    return registers.arguments[at] << 8 | registers.arguments[at + 1];
  };
  Counter& counter = registers.command == column_address ? registers.column : registers.page;
  Ili9341View view = state_.view;
  if (has(column_address, 2) || has(page_address, 2)) {
    counter.first = word(0);
  } else if (has(column_address, 4) || has(page_address, 4)) {
    counter.last = word(2);
  } else if (has(set_pixel_format, 1)) {
    registers.pixel_format = byte;
  } else if (has(memory_access, 1)) {
    registers.access = byte;
  } else if (has(scrolling_area, 6)) {
    view.fixed_rows = word(0);
    view.scrolling_rows = word(2);
  } else if (has(scrolling_start, 2)) {
    view.scroll_start = word(0);
  } else if (has(function_control, 2) && !panel_.is_st7789) {
    view.mirrors_rows = (byte & 0x40) != 0;
    view.mirrors_columns = (byte & 0x20) != 0;
  } else {
    return;
  }
  set_view(view);
}

std::optional<Ili9341::Place> Ili9341::place() const {
  const Registers& registers = state_.registers;
  const unsigned access = registers.access ^ panel_access_;
  Place place{registers.column.value, registers.page.value};
  if ((access & exchange_axes) != 0) {
    std::swap(place.column, place.row);
  }
  if (place.column >= columns || place.row >= rows) {
    return std::nullopt;
  }
  return Place{(access & mirror_columns) != 0 ? columns - 1 - place.column : place.column,
               (access & mirror_rows) != 0 ? rows - 1 - place.row : place.row};
}

void Ili9341::advance() {
  if (state_.registers.column.step()) {
    state_.registers.page.step();
  }
}

void Ili9341::take_pixel_byte(std::uint8_t byte) {
  Registers& registers = state_.registers;
  registers.arguments[registers.count++] = byte;
  if (registers.count < (has_two_byte_pixels() ? 2 : 3)) {
    return;
  }
  registers.count = 0;
  const auto& sent = registers.arguments;
  const std::uint32_t word = sent[0] << 8 | sent[1];
  const std::uint32_t colour =
      has_two_byte_pixels() ? widen(word >> 11) << 12 | (word >> 5 & 0x3f) << 6 | widen(word & 0x1f)
                            : (sent[0] >> 2) << 12 | (sent[1] >> 2) << 6 | sent[2] >> 2;
  if (const std::optional<Place> at = place()) {
    redraws_.tell(&Redraws::note_write, at->row * columns + at->column, colour == 0,
                  colour != state_.memory.at(at->column, at->row).colour);
    state_.memory.write(at->column, at->row, {colour, static_cast<std::uint64_t>(now())});
  }
  advance();
}

std::uint8_t Ili9341::answer() {
  const Registers& registers = state_.registers;
  const Ili9341View& view = state_.view;
  const std::size_t index = registers.first_read + registers.count;
  const unsigned modes = (view.has_eight_colours ? 8 : 0) | (view.is_awake ? 2 : 0) | 1;
  const auto byte_of = [&](std::initializer_list<unsigned> bytes) {
    return static_cast<std::uint8_t>(index < bytes.size() ? bytes.begin()[index] : 0);
  };
  switch (registers.command) {
    case read_status:
      return byte_of({0, (view.is_awake ? 0x80U : 0) | registers.access >> 1,
                      (registers.pixel_format & 7U) << 4 | modes,
                      (view.is_inverse ? 0x20U : 0) | (view.is_on ? 4 : 0)});
    case read_power_mode:
      return byte_of({(view.is_awake ? 0x80U : 0) | modes << 3 | (view.is_on ? 4 : 0)});
    case read_access:
      return byte_of({registers.access});
    case read_pixel_format:
      return byte_of({registers.pixel_format & 7U});
    case read_image_format:
      return byte_of({view.is_inverse ? 0x20U : 0});
    case read_diagnosis:
      return byte_of({view.is_awake ? 0xc0U : 0});
    case read_model:
      return byte_of({0, 0, 0x93, 0x41});
    case memory_read:
    case continue_read:
      return pixel_answer();
    default:
      return 0;
  }
}

// After a dummy byte come three bytes for each pixel, whatever the format of writes.
std::uint8_t Ili9341::pixel_answer() {
  const std::size_t count = state_.registers.count;
  if (count == 0) {
    return 0;
  }
  const std::size_t part = (count - 1) % 3;
  if (part == 0 && count > 1) {
    advance();
  }
  const std::optional<Place> at = place();
  const std::uint32_t colour = at ? state_.memory.at(at->column, at->row).colour : 0;
  return static_cast<std::uint8_t>(colour >> 6 * (2 - part) << 2);
}

}  // namespace avrhil
