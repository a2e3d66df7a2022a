#include "simulator/mcu/peripherals/twi.hpp"

#include <utility>

#include "simulator/mcu/peripherals/power.hpp"

namespace avrhil {
namespace {

constexpr std::uint8_t wants_start = bit(5);
constexpr std::uint8_t wants_stop = bit(4);
constexpr std::uint8_t write_collision_flag = bit(3);
constexpr std::uint8_t twi_interrupt_enable = bit(0);

// The status of a byte that was not acknowledged is 8 more.
constexpr std::uint8_t status_bits = 0xf8;
constexpr std::uint8_t started = 0x08;
constexpr std::uint8_t restarted = 0x10;
constexpr std::uint8_t addressed_for_writing = 0x18;
constexpr std::uint8_t byte_written = 0x28;
constexpr std::uint8_t arbitration_lost = 0x38;
constexpr std::uint8_t addressed_for_reading = 0x40;
constexpr std::uint8_t byte_read = 0x50;
constexpr std::uint8_t no_status = 0xf8;

constexpr int acknowledge_bit = 8;

}  // namespace

Twi::Twi(const Chip& chip, const TwiLayout& layout)
    : Peripheral(chip, layout.power_off),
      layout_(layout),
      data_(chip.ports.find(layout.pins.data)),
      clock_(chip.ports.find(layout.pins.clock)),
      next_step_(chip.surroundings.scheduler,
                 [this] { next_step_.has_leapt() ? leap() : step(); }) {
  keep(state_);
  state_.data_is_high = is_released(data_);
  state_.clock_is_high = is_released(clock_);
  // An address match needs no clock but the bus's.
  chip.interrupts.connect(layout.vector, ClockDomain::none);
  chip.power.observe([this] {
    const bool is_clocked = chip_.power.runs(ClockDomain::io);
    next_step_.pause(!is_powered() || !is_clocked);
    if (is_clocked && std::exchange(state_.awaits_clock, false)) {
      update();
    }
  });
  cell(layout_.status) = no_status;
  cell(layout_.own_address) = 0xfe;
  cell(layout_.data) = 0xff;
  settings({{layout.status, 0x03},
            {layout.bit_rate, 0xff},
            {layout.own_address, 0xff},
            {layout.address_mask, 0xfe}});
  on_write(layout_.control, [this](std::uint8_t value) { write_control(value); });
  on_write(layout_.data, [this](std::uint8_t value) {
    put(layout_.control, write_collision_flag, !has(layout_.control, done_flag));
    if (has(layout_.control, done_flag)) {
      cell(layout_.data) = value;
    }
  });
  for (const Ports::Pin line : {clock_, data_}) {
    chip.ports.observe_volts(line, [this] { lines_changed(); });
  }
}

void Twi::lines_changed() {
  const bool data_was_high = std::exchange(state_.data_is_high, is_released(data_));
  const bool clock_was_high = std::exchange(state_.clock_is_high, is_released(clock_));
  const bool clock_moved = clock_was_high != state_.clock_is_high;
  if (clock_moved && next_step_.is_set()) {
    // The high period starts when a device stops stretching the clock, and another master's clock
    // may end it early.
    const bool awaits_rise = state_.steps % 2 == 1;
    const bool is_cut_short = state_.job == Job::byte && !state_.pulls_clock && !awaits_rise;
    if (state_.clock_is_high ? awaits_rise && !state_.pulls_clock : is_cut_short) {
      next_step_.set_in(0);
    }
  }
  if (state_.is_master || !has(layout_.control, enabled) || !is_powered()) {
    return;
  }
  if (clock_moved) {
    state_.clock_is_high ? slave_clock_rose() : slave_clock_fell();
  } else if (clock_was_high && data_was_high != state_.data_is_high) {
    hear_start_or_stop(data_was_high);
  }
}

void Twi::write_control(std::uint8_t value) {
  const bool was_enabled = has(layout_.control, enabled);
  // TWSTO is the hardware's to clear while it is sending the stop.
  merge(layout_.control, state_.job == Job::stop ? value | wants_stop : value,
        acknowledges | wants_start | wants_stop | enabled | twi_interrupt_enable);
  if (was_enabled != has(layout_.control, enabled)) {
    next_step_.cancel();
    state_ = {.data_is_high = state_.data_is_high, .clock_is_high = state_.clock_is_high};
    put(layout_.control, wants_stop, false);
    for (const Ports::Pin line : {clock_, data_}) {
      chip_.ports.take_over(line, was_enabled ? Ports::Takeover::none : Ports::Takeover::input);
    }
  }
  if ((value & done_flag) != 0) {
    put(layout_.control, done_flag, false);
    merge(layout_.status, no_status, status_bits);
  }
  if (has(layout_.control, enabled) && !has(layout_.control, done_flag) &&
      state_.job == Job::none) {
    if (!state_.is_master) {
      go_on_as_slave(has(layout_.control, wants_stop));
    }
    begin_next_job();
  }
  update();
}

void Twi::begin_next_job() {
  const bool owns_bus = state_.phase != Phase::bus_free;
  if (!owns_bus) {
    put(layout_.control, wants_stop, false);
  }
  state_.job = has(layout_.control, wants_stop)    ? Job::stop
               : has(layout_.control, wants_start) ? Job::start
               : owns_bus                          ? Job::byte
                                                   : Job::none;
  // A START waits for the other master's STOP.
  if (state_.bus_is_taken) {
    state_.job = Job::none;
  }
  state_.steps = 0;
  state_.bits_seen = 0;
  if (state_.job != Job::none) {
    step();
  }
  if (state_.job == Job::byte && state_.phase != Phase::reading && can_leap()) {
    next_step_.leap_by(half_period() * (2 * acknowledge_bit - 1));
  }
}

bool Twi::can_leap() const {
  const ClockedBus bus{chip_.ports.net(clock_), chip_.ports.net(data_)};
  return chip_.ports.can_leap(clock_, bus, 1) && chip_.ports.can_leap(data_, bus, 1);
}

// To the fall of the clock after the last bit, which is the first edge that a part acts on.
void Twi::leap() {
  std::uint8_t no_answer = 0;
  for (Shifter* shifter : chip_.ports.net(clock_).shifters()) {
    shifter->leap(cell(layout_.data), no_answer);
  }
  state_.bits_seen = cell(layout_.data) >> 1;
  for (state_.steps = 2 * leapt_bits; state_.steps <= 2 * acknowledge_bit;) {
    step();
  }
}

Cycles Twi::half_period() const {
  return cpu_cycles(8 + (Cycles{cell(layout_.bit_rate)} << 2 * (cell(layout_.status) & 3)));
}

void Twi::put_line(Ports::Pin line, bool is_released) {
  if (line == clock_) {
    state_.pulls_clock = !is_released;
  }
  chip_.ports.take_over(line, is_released ? Ports::Takeover::input : Ports::Takeover::output_low);
}

bool Twi::is_released(Ports::Pin line) const {
  return !chip_.ports.net(line).level().is_low();
}

// Every job releases the clock on its odd steps, and waits while a device stretches it.
void Twi::step() {
  const bool releases_clock = state_.steps % 2 == 1;
  if (releases_clock) {
    put_line(clock_, true);
  }
  next_step_.set_in(half_period());
  if (releases_clock && !is_released(clock_)) {
    return;
  }
  if (state_.job == Job::start) {
    step_start();
  } else if (state_.job == Job::byte) {
    step_byte();
  } else {
    step_stop();
  }
}

void Twi::step_start() {
  // A repeated start leaves the clock high for half a period before the data falls.
  const bool is_repeated = state_.phase != Phase::bus_free;
  const int falling_step = is_repeated ? 2 : 1;
  if (state_.steps < falling_step) {
    put_line(data_, true);
  } else if (state_.steps == falling_step) {
    if (!is_released(data_)) {
      return;
    }
    state_.is_master = true;
    put_line(data_, false);
  } else {
    put_line(clock_, false);
    state_.phase = Phase::address;
    finish(is_repeated ? restarted : started);
  }
  ++state_.steps;
}

bool Twi::sends_one() const {
  const int index = state_.steps / 2;
  if (state_.has_lost_arbitration) {
    return true;
  }
  if (state_.phase == Phase::reading) {
    return index != acknowledge_bit || !has(layout_.control, acknowledges);
  }
  return index == acknowledge_bit || has(layout_.data, bit(7 - index));
}

void Twi::step_byte() {
  if (state_.steps % 2 == 1) {
    state_.bits_seen = state_.bits_seen << 1 | (is_released(data_) ? 1 : 0);
    const bool is_own_bit =
        (state_.phase == Phase::reading) == (state_.steps / 2 == acknowledge_bit);
    if (is_own_bit && sends_one() && !is_released(data_)) {
      state_.has_lost_arbitration = true;
    }
  } else {
    put_line(clock_, false);
    if (state_.has_lost_arbitration && state_.steps / 2 >= acknowledge_bit) {
      give_up_bus();
    } else if (state_.steps / 2 > acknowledge_bit) {
      end_byte();
    } else {
      put_line(data_, sends_one());
    }
  }
  ++state_.steps;
}

void Twi::end_byte() {
  put_line(data_, true);
  cell(layout_.data) = static_cast<std::uint8_t>(state_.bits_seen >> 1);
  std::uint8_t status = state_.phase == Phase::reading ? byte_read : byte_written;
  if (state_.phase == Phase::address) {
    // Parts count the calls on their bus themselves, which covers software I2C too.
    I2cCalls& calls = chip_.surroundings.circuit.i2c_buses[chip_.ports.net(data_).name()];
    if (calls.targets.empty()) {
      ++calls.counts[cell(layout_.data) >> 1];
    }
    state_.phase = has(layout_.data, bit(0)) ? Phase::reading : Phase::writing;
    status = state_.phase == Phase::reading ? addressed_for_reading : addressed_for_writing;
  }
  finish(status + ((state_.bits_seen & 1) != 0 ? 8 : 0));
}

// The loser clocks to the end of the byte, which may be its own address.
void Twi::give_up_bus() {
  const bool was_addressing = state_.phase == Phase::address;
  next_step_.cancel();
  state_.job = Job::none;
  state_.phase = Phase::bus_free;
  state_.is_master = false;
  state_.has_lost_arbitration = false;
  state_.bus_is_taken = true;
  if (!was_addressing || !answer_address(static_cast<std::uint8_t>(state_.bits_seen), true)) {
    finish(arbitration_lost);
  }
  put_line(clock_, true);
}

void Twi::step_stop() {
  const int step_now = state_.steps++;
  if (step_now == 0) {
    put_line(data_, false);
  } else if (step_now == 2) {
    put_line(data_, true);
    next_step_.cancel();
    state_.phase = Phase::bus_free;
    state_.is_master = false;
    begin_next_job();
  }
}

void Twi::finish(std::uint8_t status) {
  next_step_.cancel();
  state_.job = Job::none;
  merge(layout_.status, status, status_bits);
  put(layout_.control, done_flag, true);
  update();
}

void Twi::update() {
  chip_.interrupts.request(layout_.vector, has(layout_.control, done_flag) && !state_.awaits_clock,
                           has(layout_.control, twi_interrupt_enable));
}

}  // namespace avrhil
