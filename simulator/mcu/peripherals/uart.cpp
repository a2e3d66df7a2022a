#include "simulator/mcu/peripherals/uart.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <tuple>
#include <utility>

#include "simulator/mcu/peripherals/power.hpp"

namespace avrhil {
namespace {

// In UCSRnA. The first three are also their enable bits in UCSRnB.
constexpr std::uint8_t has_received = bit(7);
constexpr std::uint8_t has_sent = bit(6);
constexpr std::uint8_t has_room = bit(5);
constexpr std::uint8_t has_framing_error = bit(4);
constexpr std::uint8_t has_overrun = bit(3);
constexpr std::uint8_t has_parity_error = bit(2);
constexpr std::uint8_t double_baud = bit(1);
constexpr std::uint8_t takes_only_addresses = bit(0);

constexpr std::uint8_t receiver_on = bit(4);
constexpr std::uint8_t transmitter_on = bit(3);
constexpr std::uint8_t nine_bits = bit(2);
constexpr std::uint8_t ninth_bit_received = bit(1);
constexpr std::uint8_t ninth_bit_to_send = bit(0);

constexpr std::uint8_t with_parity = bit(5);
constexpr std::uint8_t odd_parity = bit(4);
constexpr std::uint8_t two_stop_bits = bit(3);
constexpr std::uint8_t eight_data_bits = 0x06;
constexpr std::uint8_t spi_mode = 0xc0;
constexpr std::uint8_t spi_lowest_bit_first = bit(2);
constexpr std::uint8_t spi_trailing_edge = bit(1);
constexpr std::uint8_t spi_idles_high = bit(0);

constexpr std::uint8_t baud_high_bits = 0x0f;

// Two in the buffer, and one in the shift register.
constexpr std::size_t receive_depth = 3;

// A divisor that needs UBRRH comes within a thousandth of the rate that it was worked out for.
bool is_usual_slow_rate(double rate) {
  constexpr std::array usual{45.45, 50., 75., 100., 110., 134.5, 150., 200., 300., 600., 1200.};
  return std::ranges::any_of(usual, [&](double each) { return std::abs(rate / each - 1) < 0.002; });
}

}  // namespace

Uart::Uart(const Chip& chip, const UartLayout& layout, UartLink& link)
    : Peripheral(chip, layout.power_off),
      layout_(layout),
      link_(link),
      receive_pin_(chip.ports.find(layout.receive)),
      transmit_pin_(chip.ports.find(layout.transmit)),
      frame_end_(chip.surroundings.scheduler, [this] { end_frame(); }),
      receiver_(chip.surroundings.scheduler, *link.input, SerialReceiver::Kind::chip,
                [this](const SerialReceiver::Frame& frame) { take_frame(frame); }) {
  keep(state_);
  if (layout.clock != nullptr) {
    const auto end_byte = [this](std::uint8_t byte) {
      receive({byte, 0});
      end_frame();
    };
    spi_.emplace(
        chip, layout, [this](bool high) { drive(high); }, end_byte);
  }
  chip.interrupts.connect(layout.sent_vector, ClockDomain::io, [this] {
    put(layout_.status, has_sent, false);
    update();
  });
  bind_registers();
  chip.power.observe([this] { configure(); });
  receiver_.on_missed = [this] {
    chip_.surroundings.diagnostics.warn(
        "a serial byte was lost: it arrived while the UART's clock was stopped, by a sleep mode or "
        "by power reduction");
  };
  link_.output->put = [this](bool high) { drive(high); };
  link_.receive = [this](std::uint8_t byte) { receive({byte, 0}); };
  link_.forget_frame = [this] { receiver_.drop_frame(); };
  link_.on_reset();
  configure();
}

Uart::~Uart() {
  receiver_.leave_wire();
  link_.output->abandon();
  link_.receive = [](std::uint8_t) {};
  link_.forget_frame = [] {};
}

void Uart::bind_registers() {
  const UartLayout& layout = layout_;
  const auto write_status = [this](std::uint8_t value) {
    put(layout_.status, value & has_sent, false);
    merge(layout_.status, value, 0x03);
    configure();
  };
  on_write(layout.status, write_status, has_sent);
  settings({{layout.control, 0xfd}, {layout.baud.low, 0xff}}, [this] { configure(); });
  if (layout.selects_format) {
    bind_shared_register();
  } else {
    cell(layout.format) = state_.format;
    settings({{layout.format, 0xff}, {layout.baud.high, baud_high_bits}}, [this] {
      state_.format = cell(layout_.format);
      state_.baud_high = cell(layout_.baud.high);
      configure();
    });
  }
  const auto take_byte = [this] {
    if (!state_.received.empty()) {
      state_.received.erase(state_.received.begin());
      update();
    }
  };
  const auto look = [this] {
    return static_cast<std::uint8_t>(state_.received.empty() ? 0 : state_.received.front().value);
  };
  on_access(layout.data, look, take_byte, [this](std::uint8_t value) { write_data(value); });
}

// URSEL says which register a write is for. A read gives UCSRC only in the cycle after another.
void Uart::bind_shared_register() {
  const std::uint8_t selects_format = layout_.selects_format.mask;
  const auto look = [this, selects_format] {
    return now() == state_.format_shows_at ? state_.format | selects_format : state_.baud_high;
  };
  const auto write = [this, selects_format](std::uint8_t value) {
    cell(layout_.format) = value;
    const bool follows_read = std::exchange(state_.has_read_baud_high, false);
    if ((value & selects_format) != 0) {
      state_.format = value;
      state_.format_came_from_baud_high = follows_read;
    } else {
      state_.baud_high = value & baud_high_bits;
    }
    configure();
  };
  const auto read = [this] {
    state_.has_read_baud_high = now() != state_.format_shows_at;
    state_.format_shows_at = now() + cpu_cycles(1);
  };
  on_access(layout_.format, look, read, write);
}

// A line that follows the firmware's rate and format would hide both of these mistakes.
void Uart::warn_of_shared_register() const {
  if (!layout_.selects_format) {
    return;
  }
  Diagnostics& diagnostics = chip_.surroundings.diagnostics;
  if (state_.format_came_from_baud_high && format().data_bits < 7) {
    diagnostics.warn(fmt::format(
        "the UART has only {} data bits: a read of UCSRC gives UBRRH on this chip, so |= and &= "
        "lose its bits; set it with one write that includes URSEL",
        format().data_bits));
  }
  if ((state_.baud_high & eight_data_bits) != eight_data_bits || link_.bit_cycles == 0) {
    return;
  }
  const double rate = chip_.surroundings.clock.frequency() / static_cast<double>(link_.bit_cycles);
  if (!is_usual_slow_rate(rate)) {
    diagnostics.warn(fmt::format(
        "the UART runs at {:.0f} baud, with {} in UBRRH: on this chip a write to UCSRC goes there "
        "unless it includes URSEL",
        rate, state_.baud_high));
  }
}

bool Uart::is_clocked() const {
  return is_powered() && chip_.power.runs(ClockDomain::io);
}

bool Uart::is_spi() const {
  return spi_ && (state_.format & spi_mode) == spi_mode;
}

SerialFormat Uart::format() const {
  const Parity parity = (state_.format & odd_parity) != 0 ? Parity::odd : Parity::even;
  return {has(layout_.control, nine_bits) ? 9 : 5 + (state_.format >> 1 & 3),
          (state_.format & with_parity) != 0 ? parity : Parity::none,
          (state_.format & two_stop_bits) != 0 ? 2 : 1};
}

void Uart::configure() {
  const Cycles divisor = (state_.baud_high << 8 | cell(layout_.baud.low)) + 1;
  if (spi_) {
    const UartSpi::Mode mode{cpu_cycles(divisor), (state_.format & spi_idles_high) != 0,
                             (state_.format & spi_trailing_edge) != 0,
                             (state_.format & spi_lowest_bit_first) != 0};
    spi_->configure(is_spi() ? std::optional(mode) : std::nullopt);
    spi_->pause(!is_clocked());
  }
  // Turning the transmitter off takes effect once it has nothing left to send.
  hold_pins(has(layout_.control, receiver_on),
            has(layout_.control, transmitter_on) || state_.shifting);
  const bool receives = state_.takes_input && !is_spi();
  const bool transmits = state_.frame || (state_.holds_pin && !is_spi());
  const Cycles bit_cycles =
      receives || transmits ? cpu_cycles(divisor * (has(layout_.status, double_baud) ? 8 : 16)) : 0;
  receiver_.tune(receives ? static_cast<double>(bit_cycles) : 0, format());
  receiver_.pause(!is_clocked());
  if (!state_.takes_input) {
    state_.received.clear();
  }
  update();

  const bool wakes = !receives && !chip_.power.runs(ClockDomain::io) &&
                     chip_.surroundings.polling.has_interrupt(*link_.receive_pin);
  auto shown = std::tie(link_.receiver_is_on, link_.transmitter_is_on, link_.bit_cycles,
                        link_.frame_cycles, link_.format, link_.wakes_on_start_bit);
  const std::tuple settings(receives, transmits, bit_cycles, bit_cycles * format().frame_bits(),
                            format(), wakes);
  if (shown != settings) {
    shown = settings;
    link_.on_settings();
  }
  if (state_.frame) {
    pace_frame();
  } else if (state_.waiting && !state_.shifting && state_.holds_pin) {
    start_frame();
  }
}

void Uart::hold_pins(bool receives, bool transmits) {
  if (std::exchange(state_.takes_input, receives) != receives) {
    chip_.ports.take_over(receive_pin_, receives ? Ports::Takeover::input : Ports::Takeover::none);
  }
  if (std::exchange(state_.holds_pin, transmits) != transmits) {
    state_.puts_high = true;
    chip_.ports.take_over(transmit_pin_,
                          transmits ? Ports::Takeover::output_high : Ports::Takeover::none);
  }
}

void Uart::drive(bool high) {
  if (std::exchange(state_.puts_high, high) != high) {
    chip_.ports.take_over(transmit_pin_,
                          high ? Ports::Takeover::output_high : Ports::Takeover::output_low);
  }
}

// With the transmitter off, a real Uno takes every write, and sends the last once it is on.
void Uart::write_data(std::uint8_t value) {
  if (state_.waiting && state_.holds_pin) {
    return;
  }
  const unsigned whole = value | (has(layout_.control, ninth_bit_to_send) ? 0x100U : 0U);
  state_.waiting = is_spi() ? value : whole & ((1U << format().data_bits) - 1);
  if (!is_spi() && format().data_bits < 7 && state_.waiting != whole % 0x100) {
    chip_.surroundings.diagnostics.warn(fmt::format(
        "a serial byte lost its top bits: the firmware's UART has the format {}", format().text()));
  }
  if (state_.holds_pin && !state_.shifting) {
    start_frame();
  } else {
    update();
  }
}

void Uart::start_frame() {
  state_.shifting = std::exchange(state_.waiting, std::nullopt);
  const unsigned value = state_.shifting.value_or(0);
  update();
  if (is_spi()) {
    spi_->start(static_cast<std::uint8_t>(value));
    return;
  }
  warn_of_shared_register();
  link_.sending = static_cast<std::uint8_t>(value);
  link_.on_frame_start();
  state_.frame = SerialWave::frame(now(), 0, link_.format, value);
  state_.frame_runs = false;
  state_.bits_sent = 0;
  pace_frame();
}

// The rest of the frame goes out at the present rate. With no clock, the pin stays as it is.
void Uart::pace_frame() {
  SerialWave& frame = *state_.frame;
  const auto bit_cycles = static_cast<double>(link_.bit_cycles);
  const bool runs = is_clocked();
  if (runs == state_.frame_runs && (!runs || bit_cycles == frame.bit_cycles)) {
    return;
  }
  const bool ran = std::exchange(state_.frame_runs, runs);
  // A new rate only gives the start bit another length.
  const bool has_barely_begun = ran && runs && frame.bit_at(now()) == 0;
  if (ran && !has_barely_begun) {
    state_.bits_sent = static_cast<double>(now() - frame.began_at) / frame.bit_cycles;
    if (frame.next_edge(now()) != never) {
      chip_.surroundings.diagnostics.warn(
          std::string("a serial byte was damaged: while it was being sent, ") +
          (runs ? "the UART's rate was changed"
                : "a sleep mode or power reduction stopped the UART's clock") +
          "; wait for its end first, with Serial.flush() or the flag TXC");
    }
  }
  if (!runs) {
    frame_end_.cancel();
    link_.output->play(SerialWave::steady(frame.is_high_at(now())));
    return;
  }
  if (!has_barely_begun) {
    frame.began_at = now() - std::llround(state_.bits_sent * bit_cycles);
  }
  frame.bit_cycles = bit_cycles;
  frame_end_.set(frame.end());
  link_.output->play(frame, true);
}

void Uart::end_frame() {
  const unsigned value = std::exchange(state_.shifting, std::nullopt).value_or(0);
  const bool was_serial = std::exchange(state_.frame, std::nullopt).has_value();
  if (was_serial) {
    link_.on_transmit(static_cast<std::uint8_t>(value));
  }
  if (!state_.waiting || was_serial == is_spi()) {
    link_.output->play(SerialWave::steady(true));
  }
  if (state_.waiting) {
    start_frame();
  } else {
    put(layout_.status, has_sent, true);
    configure();
  }
}

void Uart::take_frame(const SerialReceiver::Frame& frame) {
  warn_of_shared_register();
  const bool has_stop_bit = frame.error < FrameError::framing;
  // In multi-processor mode the ninth bit, or else the first stop bit, marks an address.
  const bool is_address = has(layout_.control, nine_bits) ? frame.value > 0xff : has_stop_bit;
  if (is_address || !has(layout_.status, takes_only_addresses)) {
    receive(
        {frame.value, static_cast<std::uint8_t>((has_stop_bit ? 0 : has_framing_error) |
                                                (frame.has_wrong_parity ? has_parity_error : 0))});
  }
}

void Uart::receive(Received received) {
  if (!has(layout_.control, receiver_on)) {
    return;
  }
  if (state_.received.size() == receive_depth) {
    state_.received.pop_back();
    // An SPI master often has no use for what comes back, and has no flag for it.
    received.follows_lost_byte = !is_spi();
  }
  if (received.follows_lost_byte) {
    chip_.surroundings.diagnostics.warn(
        "serial receive overrun: bytes arrived faster than the firmware read them, and some were "
        "lost");
  }
  state_.received.push_back(received);
  update();
}

void Uart::update() {
  const Received next = state_.received.empty() ? Received{0, 0} : state_.received.front();
  merge(layout_.status, next.errors, has_framing_error | has_parity_error);
  put(layout_.control, ninth_bit_received, next.value > 0xff);
  put(layout_.status, has_received, !state_.received.empty());
  put(layout_.status, has_overrun,
      !state_.received.empty() && state_.received.back().follows_lost_byte);
  put(layout_.status, has_room, !state_.waiting || !state_.holds_pin);
  const auto request = [this](int vector, std::uint8_t flag) {
    chip_.interrupts.request(vector, has(layout_.status, flag), has(layout_.control, flag));
  };
  request(layout_.received_vector, has_received);
  request(layout_.room_vector, has_room);
  request(layout_.sent_vector, has_sent);
}

}  // namespace avrhil
