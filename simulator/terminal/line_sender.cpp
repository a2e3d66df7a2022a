#include "simulator/terminal/line_sender.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "simulator/buses/serial_wire.hpp"
#include "simulator/terminal/serial_pause.hpp"

namespace avrhil {
namespace {

// DMX asks for 12 µs at 250,000 baud, and LIN for one bit.
constexpr double bits_after_break = 3;
constexpr Duration shortest_retry = std::chrono::microseconds(100);

}  // namespace

LineSender::LineSender(const LineWiring& wiring, const LineTiming& timing,
                       Surroundings& surroundings, std::function<void()> compare)
    : wiring_(wiring),
      timing_(timing),
      link_(*wiring.link),
      surroundings_(surroundings),
      compare_(std::move(compare)),
      channel_(surroundings.trace.add_channel(ChannelKind::serial_in, wiring.name + " in")),
      alarm_(surroundings.scheduler,
             [this] { state_.phase == Phase::sending ? end_frame() : start_frame(); }) {
  if (wiring.input != nullptr) {
    driver_.emplace(wiring.input->net(), wiring.name, true);
    wiring.input->put = [this](bool high) {
      state_.puts_high = high;
      drive();
    };
    drive();
  }
}

void LineSender::send(const SerialMessage& message) {
  if (message.bytes.empty()) {
    return;
  }
  state_.messages.push_back(message);
  state_.unsent += message.bytes.size();
  if (state_.phase == Phase::idle) {
    start_frame();
  }
}

bool LineSender::is_listened_to() const {
  const Cycles since = surroundings_.scheduler.now() - timing_.frame_cycles;
  return link_.receiver_is_on || (wiring_.listens_since && wiring_.listens_since(since));
}

void LineSender::settings_changed(bool is_new_rate) {
  state_.is_heard = state_.is_heard && link_.receiver_is_on;
  state_.was_ever_heard = state_.was_ever_heard || link_.receiver_is_on;
  if (wiring_.input != nullptr) {
    wiring_.input->reveal();
    drive();
  }
  if (state_.phase != Phase::sending) {
    start_frame();
    return;
  }
  // Firmware may turn the receiver on before it sets the rate: the byte then starts again. A line
  // with a rate of its own allows that only for a message's first byte.
  const bool has_own_rate = wiring_.baud || state_.messages.front().baud;
  if (is_new_rate && (!has_own_rate || state_.next == 0)) {
    rest(Phase::idle, never);
    link_.forget_frame();
    start_frame();
  }
}

void LineSender::enable_changed() {
  if (state_.phase == Phase::sending && bus_is_taken()) {
    warn_of_losses();
  }
  drive();
  if (state_.phase == Phase::pausing) {
    alarm_.set_in(0);
  }
}

void LineSender::clear() {
  state_.messages.clear();
  state_.next = 0;
  state_.unsent = 0;
  state_.waits_for_bus_until.reset();
  rest(Phase::idle, never);
  link_.forget_frame();
}

bool LineSender::bus_is_taken() const {
  return wiring_.enable != nullptr && wiring_.enable->level().is_high();
}

double LineSender::bit_cycles(const std::optional<double>& baud) const {
  const std::optional<double> own = baud ? baud : wiring_.baud;
  return own ? surroundings_.clock.frequency() / *own : static_cast<double>(timing_.bit_cycles);
}

// As a master on an RS-485 bus does, it leaves the firmware a moment to turn the bus around.
Cycles LineSender::earliest_start() {
  const Cycles now = surroundings_.scheduler.now();
  if (!bus_is_taken()) {
    return state_.free_at;
  }
  state_.waits_for_bus_until = state_.waits_for_bus_until.value_or(
      now + pause_for(surroundings_.clock, timing_.frame_cycles));
  return std::max(state_.free_at, *state_.waits_for_bus_until);
}

void LineSender::start_frame() {
  const Cycles now = surroundings_.scheduler.now();
  state_.is_heard = link_.receiver_is_on && link_.bit_cycles > 0;
  if (state_.messages.empty()) {
    rest(Phase::idle, never);
    return;
  }
  if (state_.next == 0) {
    if (timing_.frame_cycles == 0 || !(is_listened_to() || link_.wakes_on_start_bit)) {
      // Software does not say when it begins to listen.
      const Cycles retry =
          std::max(timing_.frame_cycles, surroundings_.clock.cycles(shortest_retry));
      rest(Phase::idle, wiring_.listens_since ? now + retry : never);
      return;
    }
    if (const Cycles start = earliest_start(); start > now) {
      rest(Phase::pausing, start);
      return;
    }
    state_.waits_for_bus_until.reset();
    state_.is_for_uart = state_.is_heard;
  }
  state_.phase = Phase::sending;
  if (wiring_.input != nullptr) {
    play_frame(state_.messages.front());
  } else {
    const double bits =
        static_cast<double>(timing_.frame_cycles) / static_cast<double>(timing_.bit_cycles);
    alarm_.set_in(std::llround(bits * bit_cycles({})));
  }
}

void LineSender::play_frame(const SerialMessage& message) {
  const Cycles now = surroundings_.scheduler.now();
  const unsigned value =
      static_cast<std::uint8_t>(message.bytes[state_.next]) | (message.ninth_bit ? 0x100U : 0U);
  const SerialFormat format = message.format.value_or(wiring_.format.value_or(timing_.format));
  if (!message.format && format.data_bits < 8 && value % 0x100 >> format.data_bits != 0) {
    surroundings_.diagnostics.warn(
        fmt::format("a serial byte lost its top bits: {} sent it in the format {}", wiring_.noun(),
                    format.text()));
  }
  const SerialWave wave = message.break_length > 0
                              ? SerialWave{now, static_cast<double>(message.break_length), 0, 1}
                              : SerialWave::frame(now, bit_cycles(message.baud), format, value);
  alarm_.set(wave.end());
  wiring_.input->play(wave, link_.receiver_is_on && wiring_.enable == nullptr);
}

void LineSender::rest(Phase phase, Cycles until) {
  alarm_.set(until);
  if (std::exchange(state_.phase, phase) == Phase::sending && wiring_.input != nullptr) {
    wiring_.input->play(SerialWave::steady(true));
  }
}

void LineSender::end_frame() {
  const Cycles now = surroundings_.scheduler.now();
  const SerialMessage& message = state_.messages.front();
  const auto byte = static_cast<std::uint8_t>(message.bytes[state_.next]);
  if (message.break_length > 0) {
    state_.free_at = now + std::llround(bits_after_break * bit_cycles({}));
  } else if (state_.is_heard && !message.baud && !message.format) {
    compare_();
  }
  warn_of_losses();
  --state_.unsent;
  if (++state_.next == message.bytes.size()) {
    state_.messages.pop_front();
    state_.next = 0;
  }
  surroundings_.trace.record(now, channel_, byte);
  if (state_.is_heard && wiring_.input == nullptr) {
    link_.receive(byte);
  }
  start_frame();
}

void LineSender::warn_of_losses() {
  Diagnostics& diagnostics = surroundings_.diagnostics;
  if (state_.is_for_uart && !state_.is_heard) {
    diagnostics.warn(
        "a serial byte was lost: the firmware's receiver went off in the middle of a message");
  }
  if (!link_.receive_pin_holder.empty()) {
    diagnostics.warn(fmt::format(
        "{} drives {}, so on a real board what is sent on the serial line would not arrive",
        link_.receive_pin_holder, link_.receive_pin->label()));
  }
  if (state_.is_heard && driver_ && state_.puts_high && driver_->net().level().is_low() &&
      link_.receive_pin_holder.empty()) {
    diagnostics.warn(
        fmt::format("a serial byte was lost: something else holds {} low", driver_->net().label()));
  }
  if (bus_is_taken()) {
    diagnostics.warn(fmt::format(
        "a serial byte was lost: {} sent it while {} was high, and an RS-485 transceiver that is "
        "enabled does not listen",
        wiring_.noun(), wiring_.enable->label()));
  }
}

// An Arduino's USB bridge reaches the receive pin through a resistor, so firmware and parts may use
// that pin for other things.
void LineSender::drive() {
  if (!driver_) {
    return;
  }
  if (state_.puts_high || bus_is_taken()) {
    const bool is_joined = wiring_.rests_high || state_.was_ever_heard;
    driver_->set(is_joined ? Level::pulled(true) : Level{});
  } else {
    const bool is_firm = link_.receiver_is_on || wiring_.listens_since;
    driver_->set(is_firm ? Level::driven(false) : Level::pulled(false));
  }
}

}  // namespace avrhil
