#include "simulator/mcu/peripherals/spi.hpp"

#include "simulator/mcu/peripherals/interrupts.hpp"
#include "simulator/mcu/peripherals/power.hpp"

namespace avrhil {
namespace {

constexpr std::uint8_t interrupt_enable = bit(7);
constexpr std::uint8_t enabled = bit(6);
constexpr std::uint8_t lowest_bit_first = bit(5);
constexpr std::uint8_t master = bit(4);
constexpr std::uint8_t clock_idles_high = bit(3);
constexpr std::uint8_t samples_on_trailing_edge = bit(2);

constexpr std::uint8_t done_flag = bit(7);
constexpr std::uint8_t collision_flag = bit(6);
constexpr std::uint8_t double_speed = bit(0);

constexpr int edges_in_byte = 16;

}  // namespace

Spi::Spi(const Chip& chip, const SpiLayout& layout)
    : Peripheral(chip, layout.power_off),
      layout_(layout),
      scheduler_(chip.surroundings.scheduler),
      select_(chip.ports.find(layout.pins.select)),
      clock_(chip.ports.find(layout.pins.clock)),
      master_out_(chip.ports.find(layout.pins.master_out)),
      master_in_(chip.ports.find(layout.pins.master_in)),
      answer_(chip.ports.net(master_in_)),
      shifters_(chip.ports.net(clock_).shifters()),
      next_edge_(scheduler_, [this] { can_finish_at_once() ? finish_at_once() : master_edge(); }),
      late_flag_{.holds = &scheduler_.is_late(), .bits = done_flag} {
  keep(state_);
  chip.power.observe([this] { next_edge_.pause(!is_clocked()); });
  const auto acknowledge = [this] {
    put(layout_.status, done_flag | collision_flag, false);
    update();
  };
  chip.interrupts.connect(layout.vector, ClockDomain::io, acknowledge);
  settings({{layout.control, 0xff}}, [this] { configure(); });
  const auto status_outlook = [this](Examined) {
    return Outlook{cell(layout_.status), scheduler_.is_late() ? ends_at_ : never};
  };
  bind(layout.status,
       {.read = [this] { return cell(layout_.status); },
        .write = [this](std::uint8_t value) { merge(layout_.status, value, double_speed); },
        .outlook = status_outlook,
        .ignores_rewrite = true,
        .late_bits = &late_flag_});
  const auto read_data = [this, acknowledge] {
    acknowledge();
    return state_.received;
  };
  const auto data_outlook = [this](Examined) { return Outlook{state_.received, 0}; };
  bind(layout.data, {.read = read_data,
                     .write = [this](std::uint8_t value) { write_data(value); },
                     .outlook = data_outlook});
  chip.ports.observe_edges(clock_, [this] { slave_edge(); }, {&state_.is_slave, 1});
  chip.ports.observe_edges(
      select_,
      [this] {
        if (has(layout_.control, enabled) && !(is_master() && chip_.ports.is_output(select_))) {
          configure();
        }
      },
      chip.ports.gate({layout.control, enabled}));
}

bool Spi::is_clocked() const {
  return is_powered() && chip_.power.runs(ClockDomain::io);
}

inline bool Spi::is_master() const {
  return has(layout_.control, enabled) && has(layout_.control, master);
}

bool Spi::is_selected_slave() const {
  return has(layout_.control, enabled) && !has(layout_.control, master) &&
         chip_.ports.net(select_).level().is_low();
}

inline Cycles Spi::half_period() const {
  static constexpr std::array<Cycles, 4> halves{2, 8, 32, 64};
  return cpu_cycles(halves[cell(layout_.control) & 3] >> (cell(layout_.status) & double_speed));
}

void Spi::configure() {
  // Another master has selected this chip.
  if (is_master() && !chip_.ports.is_output(select_) && chip_.ports.net(select_).level().is_low()) {
    put(layout_.control, master, false);
    put(layout_.status, done_flag, true);
  }
  if (!is_master()) {
    next_edge_.cancel();
  }
  using Takeover = Ports::Takeover;
  const bool is_slave = has(layout_.control, enabled) && !is_master();
  state_.is_slave = is_slave ? 1 : 0;
  // This comes first, as the level that is left on the pin says whether the slave is selected.
  chip_.ports.take_over(select_, is_slave ? Takeover::input : Takeover::none);
  if (!next_edge_.is_set() && !is_selected_slave()) {
    state_.edges = 0;
  }
  chip_.surroundings.circuit.together([&] {
    Ports& ports = chip_.ports;
    ports.take_over(clock_, is_slave ? Takeover::input : Takeover::none);
    ports.take_over(master_out_, is_slave ? Takeover::input : Takeover::none);
    ports.take_over(master_in_, has(layout_.control, enabled) && !is_selected_slave()
                                    ? Takeover::input
                                    : Takeover::none);
    if (!has(layout_.control, enabled)) {
      for (const Ports::Pin pin : {clock_, master_out_, master_in_}) {
        ports.override_value(pin, std::nullopt);
      }
    } else if (state_.edges == 0) {
      ports.override_value(clock_, has(layout_.control, clock_idles_high));
      put_next_bit();
    }
  });
  chip_.interrupts.request(layout_.vector, has(layout_.status, done_flag),
                           has(layout_.control, interrupt_enable));
}

void Spi::write_data(std::uint8_t value) {
  const bool collides = next_edge_.is_set() || state_.edges != 0;
  merge(layout_.status, collides ? collision_flag : 0, done_flag | collision_flag);
  if (!collides && has(layout_.control, enabled)) {
    state_.shifter = value;
    if (!has(layout_.control, samples_on_trailing_edge)) {
      put_next_bit();
    }
    if (is_master()) {
      start_byte();
    }
  }
  update();
}

inline void Spi::start_byte() {
  const Cycles half = half_period();
  const Cycles start = scheduler_.now();
  const bool leaps = scheduler_.stirs() == stirs_if_calm_ || can_leap();
  ends_at_ = start + half * edges_in_byte;
  is_only_stored_ = leaps && !has(layout_.control, interrupt_enable) && is_only_stored(ends_at_);
  if (is_only_stored_) {
    late_flag_.from_cycle = chip_.core.cycle_at(ends_at_);
    next_edge_.leap_late(start + half, ends_at_ - half);
    return;
  }
  next_edge_.set_in(half);
  if (leaps) {
    next_edge_.leap_by(half * 2 * leapt_bits);
  }
}

bool Spi::can_leap() const {
  const Ports& ports = chip_.ports;
  const Net& clock = ports.net(clock_);
  const Net& data = ports.net(master_out_);
  const ClockedBus bus{
      clock, data, &answer_,
      has(layout_.control, clock_idles_high) == has(layout_.control, samples_on_trailing_edge),
      has(layout_.control, lowest_bit_first)};
  // A net remembers which levels it has had.
  return is_clocked() && ports.can_leap(clock_, bus) && ports.can_leap(master_out_, bus) &&
         ports.is_unheeded(master_in_) && ports.is_output(clock_) && ports.is_output(master_out_) &&
         data.was_driven(true) && data.was_driven(false) && clock.was_driven(true) &&
         clock.was_driven(false);
}

inline bool Spi::is_only_stored(Cycles end) const {
  for (const Shifter* shifter : shifters_) {
    if (!shifter->only_stores(state_.shifter, end)) {
      return false;
    }
  }
  return true;
}

// To just before the clock pulse of the last bit.
inline void Spi::leap() {
  const std::uint8_t sent = state_.shifter;
  const bool is_lowest_first = has(layout_.control, lowest_bit_first);
  std::uint8_t answer = answer_.level().is_high() ? 0xff : 0;
  put_last_bit();
  for (Shifter* shifter : shifters_) {
    shifter->leap(sent, answer);
  }
  state_.shifter =
      is_lowest_first ? sent >> leapt_bits | answer << 1 : sent << leapt_bits | answer >> 1;
  state_.edges = 2 * leapt_bits;
}

// The CPU is past the last edge too, and no other alarm comes before that edge.
inline bool Spi::can_finish_at_once() const {
  return next_edge_.has_leapt() && is_only_stored_ && state_.edges == 0 &&
         chip_.core.avr().cycle >= late_flag_.from_cycle && scheduler_.next() > ends_at_;
}

inline void Spi::finish_at_once() {
  std::uint8_t answer = answer_.level().is_high() ? 0xff : 0;
  put_last_bit();
  if (has(layout_.control, samples_on_trailing_edge)) {
    scheduler_.advance_to(ends_at_);
  }
  for (Shifter* shifter : shifters_) {
    shifter->take_byte(state_.shifter, answer);
  }
  state_.shifter = state_.received = answer;
  put(layout_.status, done_flag, true);
  // The write of the next byte calls undo_leap before it compares, and that counts as one stir.
  stirs_if_calm_ = scheduler_.stirs() + 1;
}

void Spi::master_edge() {
  if (next_edge_.has_leapt() && state_.edges == 0) {
    leap();
  }
  const bool is_leading = state_.edges % 2 == 0;
  if (state_.edges + 1 < edges_in_byte) {
    // The CPU has not been told to stop for the last edge of a late leap.
    next_edge_.has_leapt() && is_only_stored_ ? next_edge_.leap_late(ends_at_, ends_at_)
                                              : next_edge_.set_in(half_period());
  }
  const bool puts_bit = is_leading == has(layout_.control, samples_on_trailing_edge) &&
                        state_.edges + 1 < edges_in_byte;
  const bool level = is_leading != has(layout_.control, clock_idles_high);
  const bool was_high = answer_.level().is_high();
  // The input is sampled as it was before the edge, and the output changes with the edge.
  if (puts_bit) {
    chip_.surroundings.circuit.together([&] {
      chip_.ports.override_value(clock_, level);
      clock_edge();
    });
  } else {
    clock_edge();
    chip_.ports.override_value(clock_, level);
  }
  if (answer_.level().is_high() != was_high &&
      is_leading != has(layout_.control, samples_on_trailing_edge)) {
    for (const Shifter* shifter : shifters_) {
      shifter->note_unsteady_read(answer_);
    }
  }
}

void Spi::slave_edge() {
  const bool is_leading = chip_.ports.is_high(clock_) != has(layout_.control, clock_idles_high);
  if (is_clocked() && is_selected_slave() && is_leading == (state_.edges % 2 == 0)) {
    clock_edge();
  }
}

inline void Spi::clock_edge() {
  const bool is_leading = state_.edges++ % 2 == 0;
  if (is_leading != has(layout_.control, samples_on_trailing_edge)) {
    const unsigned in = chip_.ports.net(is_master() ? master_in_ : master_out_).level().is_high();
    state_.shifter = has(layout_.control, lowest_bit_first) ? state_.shifter >> 1 | in << 7
                                                            : state_.shifter << 1 | in;
  } else if (state_.edges < edges_in_byte || !is_master()) {
    // A slave's last edge sets up the next byte, which can start with no write to SPDR.
    put_next_bit();
  }
  if (state_.edges == edges_in_byte) {
    state_.edges = 0;
    state_.received = state_.shifter;
    put(layout_.status, done_flag, true);
    update();
  }
}

inline void Spi::put_next_bit() {
  chip_.ports.override_value(
      is_master() ? master_out_ : master_in_,
      (state_.shifter & (has(layout_.control, lowest_bit_first) ? 0x01 : 0x80)) != 0);
}

inline void Spi::put_last_bit() {
  chip_.ports.override_value(
      master_out_, (state_.shifter & (has(layout_.control, lowest_bit_first) ? 0x80 : 0x01)) != 0);
}

// For a change of the flag alone.
inline void Spi::update() {
  if (has(layout_.control, interrupt_enable)) {
    chip_.interrupts.request(layout_.vector, has(layout_.status, done_flag), true);
  }
}

}  // namespace avrhil
