#include "simulator/parts/epaper/ssd1680.hpp"

#include <utility>

#include "simulator/parts/settings.hpp"

namespace avrhil {
namespace {

using namespace std::chrono_literals;

enum PaperCommand : std::uint8_t {
  driver_output = 0x01,
  deep_sleep = 0x10,
  set_entry_mode = 0x11,
  reset_settings = 0x12,
  activation = 0x20,
  set_memory_options = 0x21,
  set_sequence = 0x22,
  write_white = 0x24,
  write_colour = 0x26,
  x_window = 0x44,
  y_window = 0x45,
  fill_colour = 0x46,
  fill_white = 0x47,
  x_address = 0x4e,
  y_address = 0x4f,
  no_operation = 0x7f,
  older_no_operation = 0xff,
};

// The steps of an activation.
constexpr std::uint8_t voltages_on = 0x40;
constexpr std::uint8_t is_partial = 0x08;
constexpr std::uint8_t refreshes = 0x04;
constexpr std::uint8_t voltages_off = 0x02;

// GxEPD2 notes these times for the panel GDEM029T94.
constexpr Duration power_on_time = 95ms;
constexpr Duration power_off_time = 140ms;
// Drivers that do not watch the pin allow 10 ms.
constexpr Duration short_task_time = 2ms;

constexpr int x_limit = 0x40;
constexpr int y_limit = 0x200;
constexpr std::uint32_t paper_white = 0xffffff;

std::uint32_t second_ink_of(const PartDescription& part) {
  const auto name = setting<std::string>(part, "second_ink");
  if (name == "none") {
    return 0;
  }
  return name == "red" ? 0xff0000 : 0xffff00;
}

// Each memory can be taken as all 0, or inverted, on its way to the panel.
std::uint8_t as_read(std::uint8_t bits, unsigned options) {
  return ((options & 4) != 0 ? 0 : bits) ^ ((options & 8) != 0 ? 0xff : 0);
}

}  // namespace

EpaperFrame::EpaperFrame(int turns, std::uint32_t ink)
    : PictureFrame(turns % 2 == 0 ? columns : rows, turns % 2 == 0 ? rows : columns),
      rotation(turns),
      second_ink(ink) {}

PictureFrame::Dot EpaperFrame::dot(int x, int y) const {
  if (rotation % 2 != 0) {
    std::swap(x, y);
  }
  const int column = rotation == 1 || rotation == 2 ? columns - 1 - x : x;
  const int row = rotation >= 2 ? rows - 1 - y : y;
  const auto has = [&](const Plane& plane) {
    return (plane.at(row * row_bytes + column / 8) & 0x80 >> column % 8) != 0;
  };
  if (second_ink != 0 && has(coloured)) {
    return {second_ink, refreshed_at};
  }
  return {has(black) ? paper_white : 0, refreshed_at};
}

std::string EpaperFrame::why_dark() const {
  return refreshed_at == 0 ? "the display has not finished a refresh" : "";
}

bool Ssd1680::Counter::step(bool goes_up, int limit) {
  const bool goes_round = value == last;
  value = goes_round ? first : (value + (goes_up ? 1 : limit - 1)) % limit;
  return goes_round;
}

Ssd1680::Ssd1680(const PartDescription& description, Surroundings& surroundings)
    : Display(description, surroundings, ChannelKind::picture),
      shown_(setting<int>(description, "rotation"), second_ink_of(description)),
      is_data_(terminal("dc")),
      busy_(terminal("busy"), full_name(description)),
      done_(surroundings.scheduler, [this] { finish(); }),
      reset_(terminal("reset")),
      bus_(surroundings, full_name(description),
           {terminal("sck"), terminal("mosi"), terminal("cs")}, {.is_lenient = true},
           {.exchange =
                [this](std::uint8_t byte) {
                  take(byte);
                  return std::uint8_t{0xff};
                }}),
      redraws_(surroundings.scheduler, surroundings.clock, own_showings(), 1, 10ms,
               [this] { return std::make_shared<EpaperFrame>(shown_); }) {
  keep(shown_, white_memory_, colour_memory_, registers_);
  reset_.observe([this] {
    if (reset_.level().is_low()) {
      reset();
    }
  });
  own_showings().start(std::make_shared<EpaperFrame>(shown_));
  reset();
  bus_.reset();
}

// As the paper looks: black ink on white.
Picture Ssd1680::screenshot() const {
  Picture picture = shown_.picture();
  for (std::uint32_t& pixel : picture.pixels) {
    pixel ^= pixel == 0 || pixel == paper_white ? paper_white : 0;
  }
  return picture;
}

// The ink stays where it is.
void Ssd1680::power_cycled() {
  reset();
  white_memory_ = {};
  colour_memory_ = {};
  bus_.reset();
}

void Ssd1680::reset() {
  registers_ = {};
  done_.cancel();
  busy_.set(Level::driven(false));
}

void Ssd1680::take(std::uint8_t byte) {
  const bool is_data = is_data_.level().is_high();
  if (reset_.level().is_low() ||
      (!is_data && (byte == no_operation || byte == older_no_operation))) {
    return;
  }
  if (registers_.is_asleep || done_.is_set()) {
    surroundings().diagnostics.warn(full_name(description()) +
                                    (registers_.is_asleep
                                         ? " ignores what is sent in deep sleep, until it is reset"
                                         : " ignores what is sent while it is busy"));
  } else if (!is_data) {
    obey(byte);
  } else if (registers_.command == write_white || registers_.command == write_colour) {
    write(registers_.command == write_white ? white_memory_ : colour_memory_, byte);
  } else if (registers_.count < registers_.arguments.size()) {
    take_argument(byte);
  }
}

void Ssd1680::obey(std::uint8_t command) {
  registers_.command = command;
  registers_.count = 0;
  if (command == reset_settings) {
    reset();
    be_busy(short_task_time);
  } else if (command == activation) {
    activate();
  } else if (command == fill_colour || command == fill_white) {
    surroundings().diagnostics.warn("the firmware asks " + full_name(description()) +
                                    " to fill its memory with a pattern, which is not modelled");
  }
}

// Voltages, waveforms and the border change nothing that the finished picture shows.
void Ssd1680::take_argument(std::uint8_t byte) {
  Registers& registers = registers_;
  registers.arguments.at(registers.count++) = byte;
  const auto has = [&](PaperCommand command, std::size_t bytes) {
    return registers.command == command && registers.count == bytes;
  };
  const auto word = [&](std::size_t at) {
    return (registers.arguments.at(at) | registers.arguments.at(at + 1) << 8) % y_limit;
  };
  if (has(driver_output, 3)) {
    registers.scans_backward = (byte & 1) != 0;
  } else if (has(deep_sleep, 1)) {
    registers.is_asleep = (byte & 3) != 0;
    busy_.set(Level::driven(registers.is_asleep));
  } else if (has(set_entry_mode, 1)) {
    registers.entry_mode = byte;
  } else if (has(set_memory_options, 1)) {
    registers.memory_options = byte;
  } else if (has(set_sequence, 1)) {
    registers.sequence = byte;
  } else if (has(x_window, 2)) {
    registers.x = {registers.arguments[0] % x_limit, byte % x_limit, registers.x.value};
  } else if (has(y_window, 4)) {
    registers.y = {word(0), word(2), registers.y.value};
  } else if (has(x_address, 1)) {
    registers.x.value = byte % x_limit;
  } else if (has(y_address, 2)) {
    registers.y.value = word(0);
  }
}

void Ssd1680::write(EpaperFrame::Plane& plane, std::uint8_t bits) {
  Registers& registers = registers_;
  if (registers.x.value < EpaperFrame::row_bytes && registers.y.value < EpaperFrame::rows) {
    plane.at(registers.y.value * EpaperFrame::row_bytes + registers.x.value) = bits;
  }
  const auto step_x = [&] { return registers.x.step((registers.entry_mode & 1) != 0, x_limit); };
  const auto step_y = [&] { return registers.y.step((registers.entry_mode & 2) != 0, y_limit); };
  const bool goes_down_first = (registers.entry_mode & 4) != 0;
  if (goes_down_first ? step_y() : step_x()) {
    goes_down_first ? step_x() : step_y();
  }
}

void Ssd1680::activate() {
  const auto has = [this](std::uint8_t step) { return (registers_.sequence & step) != 0; };
  const bool is_powered = registers_.has_voltages || has(voltages_on);
  const bool had_voltages =
      std::exchange(registers_.has_voltages, is_powered && !has(voltages_off));
  registers_.is_refreshing = is_powered && has(refreshes);
  if (registers_.is_refreshing) {
    const bool is_quick = has(is_partial) && shown_.second_ink == 0;
    be_busy(setting<Duration>(description(), is_quick ? "partial_refresh" : "refresh"));
  } else if (had_voltages != registers_.has_voltages) {
    be_busy(had_voltages ? power_off_time : power_on_time);
  } else {
    be_busy(short_task_time);
  }
}

void Ssd1680::be_busy(Duration time) {
  done_.set_in(surroundings().clock.cycles(time));
  busy_.set(Level::driven(true));
}

void Ssd1680::finish() {
  busy_.set(Level::driven(false));
  if (!std::exchange(registers_.is_refreshing, false)) {
    return;
  }
  EpaperFrame next = shown_;
  for (int row = 0; row < EpaperFrame::rows; ++row) {
    const int gate = registers_.scans_backward ? EpaperFrame::rows - 1 - row : row;
    for (int byte = 0; byte < EpaperFrame::row_bytes; ++byte) {
      const std::size_t from = row * EpaperFrame::row_bytes + byte;
      const std::size_t to = gate * EpaperFrame::row_bytes + byte;
      next.black.at(to) = ~as_read(white_memory_.at(from), registers_.memory_options);
      next.coloured.at(to) = as_read(colour_memory_.at(from), registers_.memory_options >> 4);
    }
  }
  next.refreshed_at = now();
  redraws_.tell(&Redraws::note_replacement, false, true);
  shown_ = next;
  redraws_.tell(&Redraws::note_completion);
}

}  // namespace avrhil
