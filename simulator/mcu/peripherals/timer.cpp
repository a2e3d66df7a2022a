#include "simulator/mcu/peripherals/timer.hpp"

#include <algorithm>
#include <utility>

#include "simulator/mcu/peripherals/power.hpp"

namespace avrhil {
namespace {

constexpr Hertz watch_crystal = 32768;

// log2 of the division, or nothing when the prescaler does not clock the timer.
std::optional<int> prescaler_tap(Prescaler prescaler, int clock_select) {
  static constexpr std::array<std::optional<int>, 8> five{std::nullopt, 0, 3, 6, 8, 10};
  static constexpr std::array<std::optional<int>, 8> seven{std::nullopt, 0, 3, 5, 6, 7, 8, 10};
  if (prescaler == Prescaler::powers_of_two) {
    return clock_select != 0 ? std::optional(clock_select - 1) : std::nullopt;
  }
  return (prescaler == Prescaler::five_steps ? five : seven)[clock_select];
}

}  // namespace

[[gnu::always_inline]] inline Cycles Timer::time_after(std::optional<std::uint64_t> ticks) const {
  return ticks && state_.clock.is_ticking()
             ? state_.clock.time_of(state_.ticks_counted + static_cast<Cycles>(*ticks))
             : never;
}

void Timer::reset_prescaler() {
  update([this] {
    state_.clock.reset_prescaler(now());
    choose_clock();
  });
}

void Timer::hold_prescaler(bool is_held) {
  if (is_held != state_.is_prescaler_held) {
    catch_up();
    state_.is_prescaler_held = is_held;
    reset_prescaler();
  }
}

void Timer::watch_flag(int vector) {
  std::uint8_t watched = state_.watched_flags & Counter::match_pulse;
  for (const Event& event : events_) {
    watched |= event.interrupt.vector == vector ? event.flag : 0;
  }
  if (watched != state_.watched_flags) {
    update([&] {
      state_.shown_flags = state_.counter.flags();
      state_.watched_flags = watched;
    });
  }
}

void Timer::watch_matches(bool are_watched) {
  if (are_watched != ((state_.watched_flags & Counter::match_pulse) != 0)) {
    update([this] {
      state_.counter.clear_flags(Counter::match_pulse);
      state_.shown_flags &= ~Counter::match_pulse;
      state_.watched_flags ^= Counter::match_pulse;
    });
  }
}

void Timer::capture_from(std::optional<bool> comparator_output) {
  state_.comparator_output = comparator_output;
  capture_input_changed();
}

bool Timer::counts_every_cycle() const {
  return state_.clock.is_ticking() && state_.clock.tick_shift() == chip_.core.clock_shift();
}

// A write acts when its instruction ends, and a read when it begins. That shows only in a timer
// that counts every cycle: to any other, it is the same as a shift in the prescaler's phase.
void Timer::write_count(std::uint16_t value) {
  catch_up(counts_every_cycle() ? chip_.core.end_of_write() : now());
  state_.counter.write_count(value);
  publish();
}

void Timer::controls_changed() {
  const bool counted = counts_every_cycle();
  catch_up(counted && value_of(layout_.clock_select) != 1 ? chip_.core.end_of_write() : now());
  configure();
  if (!counted && counts_every_cycle()) {
    state_.ticks_counted = state_.clock.ticks_at(chip_.core.end_of_write());
  }
  publish();
}

void Timer::publish() {
  Counter& counter = state_.counter;
  const std::uint8_t raised = counter.flags() & ~state_.shown_flags & state_.watched_flags;
  counter.clear_flags(raised & Counter::match_pulse);
  state_.shown_flags = counter.flags();
  const std::uint8_t requested = counter.flags() & state_.enabled_flags;
  if (const std::uint8_t moved = requested ^ std::exchange(state_.requested_flags, requested)) {
    show_requests(moved);
  }
  alarm_.set(time_after(counter.ticks_until(state_.enabled_flags | state_.watched_flags, true)));
  state_.flags_steady_until = 0;

  const std::uint8_t connections = counter.connected_outputs();
  const std::uint8_t outputs = counter.outputs() & connections;
  const std::uint8_t changed = (outputs ^ std::exchange(state_.shown_outputs, outputs)) |
                               (connections ^ std::exchange(state_.shown_connections, connections));
  if (changed != 0) {
    chip_.surroundings.circuit.together([&] {
      for (unsigned rest = changed; rest != 0; rest &= rest - 1) {
        show_output(std::countr_zero(rest));
      }
    });
  }
  if (raised != 0) {
    tell_watchers(raised);
  }
}

void Timer::show_requests(std::uint8_t flags) {
  for (const Event& event : events_) {
    if ((flags & event.flag) != 0) {
      chip_.interrupts.request(event.interrupt.vector, (state_.counter.flags() & event.flag) != 0,
                               (state_.enabled_flags & event.flag) != 0);
    }
  }
}

void Timer::show_output(int channel) {
  const bool is_high = (state_.shown_outputs & bit(channel)) != 0;
  const bool is_inverted = (state_.inverted & bit(channel)) != 0;
  if ((state_.paired & bit(channel)) != 0) {
    const double period = source_period();
    pairs_[channel].show(is_high, is_inverted,
                         (period != 0 ? period : static_cast<double>(cpu_cycles(1))) *
                             (1 << value_of(layout_.dead_time_prescaler)));
  } else if (const std::optional<Ports::Pin> pin = output_pins_[channel]) {
    const bool is_connected = (state_.shown_connections & bit(channel)) != 0;
    chip_.ports.override_value(*pin,
                               is_connected ? std::optional(is_high != is_inverted) : std::nullopt);
  }
}

void Timer::tell_watchers(std::uint8_t raised) {
  for (const Event& event : events_) {
    if ((raised & event.flag) != 0) {
      chip_.interrupts.on_flag(event.interrupt.vector);
    }
  }
  if ((raised & Counter::match_pulse) != 0) {
    on_match();
  }
}

void Timer::configure() {
  if (layout_.top != 0) {
    configure_pairs();
  } else {
    state_.counter.set_waveform_mode(value_of(layout_.waveform));
    for (int channel = 0; channel < channels(); ++channel) {
      state_.counter.set_output_mode(channel, value_of(layout_.channels[channel].output_mode));
    }
  }
  choose_clock();
}

// In PWM, output mode 1 is the wave of mode 2 together with its inverse.
void Timer::configure_pairs() {
  std::uint8_t pwm_channels = 0;
  for (int channel = 0; channel < channels(); ++channel) {
    pwm_channels |= has(layout_.channels[channel].pwm) ? bit(channel) : 0;
  }
  std::uint8_t inverted = 0;
  if (const std::optional<TenBitLayout>& more = layout_.ten_bits) {
    state_.counter.set_ten_bit_modes(pwm_channels, has(more->dual_slope));
    pass_on_ten_bit_values(*more);
    inverted = has(more->inverts) ? pwm_channels : 0;
  } else {
    state_.counter.set_channel_modes(pwm_channels, has(layout_.clears_at_top));
  }
  const std::uint8_t turned = inverted ^ std::exchange(state_.inverted, inverted);
  for (int channel = 0; channel < channels(); ++channel) {
    const int mode = value_of(layout_.channels[channel].output_mode);
    const bool is_paired = mode == 1 && (pwm_channels & bit(channel)) != 0;
    state_.counter.set_output_mode(channel, is_paired ? 2 : mode);
    const bool pairing_changes = is_paired != ((state_.paired & bit(channel)) != 0);
    if (pairing_changes) {
      state_.paired ^= bit(channel);
      pairs_[channel].release_inverse();
    }
    if (pairing_changes || (turned & state_.counter.connected_outputs() & bit(channel)) != 0) {
      // This makes publish() show the channel again.
      state_.shown_connections = (state_.shown_connections & ~bit(channel)) |
                                 (~state_.counter.connected_outputs() & bit(channel));
    }
  }
}

std::optional<Hertz> Timer::pll_clock() const {
  return pll_ != nullptr && layout_.prescaler == Prescaler::powers_of_two ? pll_->timer_clock()
                                                                          : std::nullopt;
}

// In cycles of the board's oscillator, or 0 for the CPU's own clock.
double Timer::source_period() const {
  const Hertz board = chip_.surroundings.clock.frequency();
  if (const Hertz pll = pll_clock().value_or(0); pll != 0) {
    return board / pll;
  }
  return has(layout_.on_crystal) ? board / watch_crystal : 0;
}

void Timer::choose_clock() {
  const bool runs_in_sleep = layout_.keeps_clock_in_sleep || has(layout_.on_crystal);
  const bool runs = is_powered() && pll_clock() != 0.0 &&
                    chip_.power.runs(runs_in_sleep ? ClockDomain::sleep_timer : ClockDomain::io);
  state_.clock.set_source({runs, chip_.core.clock_shift(), source_period()}, now());
  const std::optional<int> tap = prescaler_tap(layout_.prescaler, value_of(layout_.clock_select));
  // The undivided clock does not pass through the prescaler.
  state_.clock.set_tap(state_.is_prescaler_held && tap != 0 ? std::nullopt : tap);
  state_.ticks_counted = state_.clock.ticks_at(now());
}

// Edges on its pins are sampled with the I/O clock.
bool Timer::sees_its_pins() const {
  return is_powered() && chip_.power.runs(ClockDomain::io);
}

void Timer::clock_pin_changed() {
  constexpr int on_falling_edge = 6;
  constexpr int on_rising_edge = 7;
  const int edge = chip_.ports.is_high(clock_pin_) ? on_rising_edge : on_falling_edge;
  if (value_of(layout_.clock_select) == edge && sees_its_pins()) {
    update([this] { state_.counter.advance(1); });
  }
}

void Timer::capture_input_changed() {
  const bool level = state_.comparator_output.value_or(chip_.ports.is_high(capture_pin_));
  if (std::exchange(state_.capture_level, level) != level && layout_.capture &&
      level == has(layout_.capture->rising_edge) && sees_its_pins()) {
    update([this] { state_.counter.capture(); });
  }
}

Outlook Timer::count_outlook() {
  catch_up();
  const Counter& counter = state_.counter;
  const std::optional<int> shift = state_.clock.tick_shift();
  if (!state_.clock.is_ticking() || !shift) {
    return {counter.count(), time_after(1)};
  }
  return {counter.count(), time_after(counter.quiet_ticks() + 1), counter.step(), time_after(1),
          *shift};
}

Cycles Timer::flags_steady_until() {
  if (now() >= state_.flags_steady_until) {
    state_.flags_steady_until = time_after(state_.counter.ticks_until(all_flags_, false));
  }
  return state_.flags_steady_until;
}

}  // namespace avrhil
