#include "simulator/buses/serial_receiver.hpp"

#include <algorithm>
#include <utility>

namespace avrhil {
namespace {

// A pin that is being set up makes one stray pulse. Frames at another rate make one after another.
constexpr double bits_between_strays = 150;

unsigned value_in(std::uint32_t bits, const SerialFormat& format) {
  return bits >> 1 & ((1U << format.data_bits) - 1);
}

// Each sample would fall in its own bit of the wave, with a cycle to spare for rounding.
bool is_in_step(const SerialWave& wave, double bit_cycles, const SerialFormat& format) {
  const double drift = (format.bits_before_stop() + 0.5) * std::abs(wave.bit_cycles - bit_cycles);
  return wave.count > 1 && format.understands(wave.format) && drift + 1 < wave.bit_cycles / 2;
}

}  // namespace

SerialReceiver::SerialReceiver(Scheduler& scheduler, SerialWire& wire, Kind kind,
                               std::function<void(const Frame&)> take)
    : scheduler_(scheduler),
      wire_(wire),
      kind_(kind),
      take_(std::move(take)),
      alarm_(scheduler, [this] { look(); }) {
  wire_.on_change = [this] { look(); };
  reset();
}

void SerialReceiver::leave_wire() {
  wire_.on_change = [] {};
}

void SerialReceiver::reset() {
  state_.frame.reset();
  state_.is_in_break = false;
  state_.floats_high = kind_ == Kind::chip;
  state_.line = present_line();
  state_.seen_until = scheduler_.now();
  state_.is_high = state_.line.is_high_at(state_.seen_until);
  set_alarm();
}

void SerialReceiver::tune(double bit_cycles, const SerialFormat& format) {
  if (bit_cycles == state_.bit_cycles && format == state_.format) {
    return;
  }
  const Cycles now = scheduler_.now();
  const SerialWave& wave = wire_.wave();
  catch_up();
  if (state_.bit_cycles == 0 && wave.count > 1) {
    state_.deaf_until = wave.end();
  }
  state_.bit_cycles = bit_cycles;
  state_.format = format;
  if (bit_cycles == 0) {
    state_.frame.reset();
  } else if (state_.frame && state_.frame->played && wave.bit_at(now) == 0) {
    // Firmware may set the rate just after it has begun to send.
    Incoming& frame = *state_.frame;
    frame = {frame.began_at, frame.origin, bit_cycles, frame.format};
    frame.done_at = usual_end(frame);
  }
  set_alarm();
}

void SerialReceiver::pause(bool is_paused) {
  if (is_paused == state_.paused_at.has_value()) {
    return;
  }
  const Cycles now = scheduler_.now();
  catch_up();
  if (is_paused && state_.frame && state_.frame->has_all_bits()) {
    end_frame();
  }
  if (state_.frame) {
    const Cycles stopped = now - state_.paused_at.value_or(now);
    state_.frame->origin += stopped;
    state_.frame->done_at += stopped;
    state_.frame->played.reset();
  }
  state_.paused_at = is_paused ? std::optional(now) : std::nullopt;
  state_.missed_at = is_paused && state_.frame ? now + std::llround(state_.bit_cycles / 2) : never;
  look();
}

void SerialReceiver::mute(bool is_muted) {
  state_.is_muted = is_muted;
  look();
}

void SerialReceiver::drop_frame() {
  state_.frame.reset();
  state_.deaf_until = 0;
  set_alarm();
}

std::optional<Cycles> SerialReceiver::frame_began_at() const {
  return state_.frame ? std::optional(state_.frame->began_at) : std::nullopt;
}

std::optional<unsigned> SerialReceiver::expected() const {
  if (!state_.frame || !state_.frame->played) {
    return std::nullopt;
  }
  return value_in(state_.frame->played->bits, state_.frame->format);
}

bool SerialReceiver::is_amid_bits() const {
  return state_.frame &&
         scheduler_.now() < state_.frame->time_of(state_.frame->format.bits_before_stop() - 0.5);
}

SerialWave SerialReceiver::present_line() {
  const Level& level = wire_.net().level();
  state_.floats_high = state_.floats_high || level.is_high();
  if (state_.is_muted) {
    return SerialWave::steady(true);
  }
  return wire_.is_hidden()
             ? wire_.wave()
             : SerialWave::steady(level.is_floating() ? state_.floats_high : level.is_high());
}

void SerialReceiver::look() {
  const Cycles now = scheduler_.now();
  catch_up();
  state_.line = present_line();
  if (state_.frame && (state_.is_muted || state_.frame->played != wire_.wave())) {
    state_.frame->played.reset();
  }
  const bool is_high = state_.line.is_high_at(now);
  if (!state_.paused_at) {
    take_level(now, is_high);
  } else if (now >= state_.missed_at) {
    state_.missed_at = never;
    on_missed();
  } else if (state_.bit_cycles > 0 && state_.is_high && !is_high) {
    state_.missed_at =
        std::min<Cycles>(state_.missed_at, now + std::llround(state_.bit_cycles / 2));
  }
  set_alarm();
}

// Goes through what the line has done since the last look.
void SerialReceiver::catch_up() {
  const Cycles now = scheduler_.now();
  const Cycles from = std::exchange(state_.seen_until, now);
  if (state_.paused_at) {
    return;
  }
  if (state_.frame && state_.frame->played && state_.line.count > 0 &&
      now >= state_.frame->done_at) {
    state_.frame->bits = state_.line.bits;
    state_.is_high = true;
    end_frame();
    return;
  }
  for (Cycles edge = state_.line.next_edge(from); edge <= now; edge = state_.line.next_edge(edge)) {
    take_level(edge, state_.line.is_high_at(edge));
  }
  sample_until(now);
}

// A sample in the cycle of an edge has the level before it.
void SerialReceiver::take_level(Cycles time, bool is_high) {
  if (is_high == state_.is_high) {
    return;
  }
  sample_until(time);
  if (state_.frame && state_.frame->has_all_bits() && (!is_high || state_.frame->bits == 0)) {
    end_frame();
  }
  state_.is_high = is_high;
  if (state_.frame) {
    Incoming& frame = *state_.frame;
    const bool is_too_soon = std::exchange(frame.samples_at_edge, frame.samples) == frame.samples;
    frame.is_ragged = frame.is_ragged || is_too_soon;
    ++frame.edges;
  } else if (is_high) {
    if (std::exchange(state_.is_in_break, false)) {
      on_break_end();
    }
  } else if (state_.bit_cycles > 0 && time >= state_.deaf_until) {
    begin_frame(time);
  }
}

void SerialReceiver::begin_frame(Cycles time) {
  Incoming& frame = state_.frame.emplace(Incoming{time, time, state_.bit_cycles, state_.format});
  const SerialWave& wave = wire_.wave();
  if (wave.began_at == time && is_in_step(wave, frame.bit_cycles, frame.format)) {
    frame.played = wave;
    frame.done_at = wave.end();
  } else {
    frame.done_at = usual_end(frame);
  }
}

Cycles SerialReceiver::usual_end(const Incoming& frame) const {
  return frame.time_of(kind_ == Kind::chip ? frame.format.bits_before_stop() + 0.5
                                           : frame.format.frame_bits());
}

void SerialReceiver::sample_until(Cycles time) {
  if (!state_.frame) {
    return;
  }
  Incoming& frame = *state_.frame;
  while (!frame.has_all_bits() && frame.time_of(frame.samples + 0.5) <= time) {
    frame.bits |= (state_.is_high ? 1U : 0U) << frame.samples++;
  }
  if ((frame.bits & 1) != 0) {
    note_stray(frame.began_at);
    state_.frame.reset();
  } else if (time >= frame.done_at) {
    end_frame();
  }
}

void SerialReceiver::end_frame() {
  const Incoming frame = *std::exchange(state_.frame, std::nullopt);
  const unsigned value = value_in(frame.bits, frame.format);
  const std::uint32_t stop_bit = 1U << frame.format.bits_before_stop();
  const bool has_wrong_parity = ((frame.bits ^ frame.format.frame_of(value)) & (stop_bit - 1)) != 0;
  FrameError error = has_wrong_parity ? FrameError::parity : FrameError::none;
  if ((frame.bits & stop_bit) == 0) {
    state_.is_in_break = frame.edges == 0;
    error = state_.is_in_break ? FrameError::line_break : FrameError::framing;
    note_stray(frame.began_at);
  }
  if (frame.is_ragged || (error == FrameError::framing && frame.edges > 1)) {
    on_doubt();
  }
  take_({frame.began_at, value, error, has_wrong_parity, frame.is_ragged});
}

void SerialReceiver::note_stray(Cycles time) {
  const Cycles calm = time - std::exchange(state_.stray_at, time);
  if (static_cast<double>(calm) < bits_between_strays * state_.bit_cycles) {
    on_doubt();
  }
}

// The sender looks in at the end of what it plays. Anything else that is hidden gets the same looks
// that its edges would have caused.
void SerialReceiver::set_alarm() {
  if (state_.paused_at) {
    alarm_.set(state_.missed_at);
  } else if (state_.bit_cycles == 0 || (state_.frame && state_.frame->played)) {
    alarm_.cancel();
  } else {
    alarm_.set(std::min(state_.frame ? state_.frame->done_at : never,
                        state_.line.next_edge(state_.seen_until)));
  }
}

}  // namespace avrhil
