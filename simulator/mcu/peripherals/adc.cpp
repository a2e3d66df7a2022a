#include "simulator/mcu/peripherals/adc.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "simulator/mcu/peripherals/power.hpp"

namespace avrhil {
namespace {

constexpr std::uint8_t converter_enabled = bit(7);
constexpr std::uint8_t converting = bit(6);
constexpr std::uint8_t auto_trigger = bit(5);
constexpr std::uint8_t conversion_done_flag = bit(4);
constexpr std::uint8_t conversion_interrupt_enable = bit(3);

// The margin keeps a voltage that is exactly on a step from falling short by rounding.
int whole_steps(double steps, double least, double most) {
  return static_cast<int>(std::clamp(std::floor(steps + 1e-6), least, most));
}

}  // namespace

Adc::Adc(const Chip& chip, std::deque<Timer>& timers)
    : Peripheral(chip, chip.layout.adc.power_off),
      layout_(chip.layout.adc),
      timers_(timers),
      reference_net_(chip.surroundings.circuit.net(layout_.reference_pin)),
      done_(make_alarm([this] { finish(); })),
      state_{Noise(chip.surroundings.noise.stream("open analog pin").at(chip.memory.resets))} {
  keep(state_);
  for (const PinName name : layout_.pins) {
    const Ports::Pin pin = chip.ports.find(name);
    Polling::Reader& reader =
        chip.surroundings.polling.reader(std::string("ADC ") + name, chip.ports.net(pin));
    inputs_.push_back({pin, &reader});
    // The input is followed until the moment of the sample.
    chip.ports.observe_volts(
        pin,
        [this] {
          if (now() <= state_.under_way.sampled_at) {
            sample();
          }
        },
        chip.ports.gate({layout_.control, converting}));
  }
  chip.interrupts.connect(layout_.vector, ClockDomain::adc, [this] {
    put(layout_.control, conversion_done_flag, false);
    update();
  });
  chip.interrupts.on_flag = [this](int vector) { flag_was_set(vector); };
  chip.power.observe([this] { clock_changed(); });
  chip.power.on_sleep = [this] { cpu_stopped(); };
  bind_registers();
}

void Adc::bind_registers() {
  on_write(
      layout_.control, [this](std::uint8_t value) { write_control(value); }, conversion_done_flag);
  settings(
      {layout_.channel_select[0], layout_.channel_select[1], layout_.reference_select[0],
       layout_.reference_select[1], layout_.left_adjust, layout_.bipolar, layout_.swaps_inputs},
      [this] { on_multiplexer(); });
  settings({layout_.trigger_select}, [this] { watch_timers(); });
  // Reading the low byte keeps the result from changing until the high byte is read.
  for (const bool is_high : {false, true}) {
    const auto look = [this, is_high] { return presented() >> (is_high ? 8 : 0) & 0xff; };
    const auto was_read = [this, is_high] {
      state_.is_result_locked = !is_high;
      result_was_read();
    };
    on_access(is_high ? layout_.result.high : layout_.result.low, look, was_read,
              [](std::uint8_t) {});
  }
}

bool Adc::is_enabled() const {
  return has(layout_.control, converter_enabled);
}

void Adc::write_control(std::uint8_t value) {
  const std::uint8_t changed = cell(layout_.control) ^ value;
  merge(layout_.control, value, static_cast<std::uint8_t>(~(converting | conversion_done_flag)));
  put(layout_.control, value & conversion_done_flag, false);
  if ((changed & converter_enabled) != 0) {
    state_.prescaler_start = now();
    state_.is_first_conversion = true;
    done_.cancel();
    put(layout_.control, converting, false);
    on_multiplexer();
  }
  if ((changed & (converter_enabled | auto_trigger)) != 0) {
    watch_timers();
  }
  if (is_enabled() && (value & converting) != 0 && !has(layout_.control, converting)) {
    start(false);
  }
  update();
}

std::optional<int> Adc::trigger() const {
  const auto selected = static_cast<std::size_t>(value_of(layout_.trigger_select));
  return is_enabled() && has(layout_.control, auto_trigger) && selected < layout_.triggers.size()
             ? std::optional(layout_.triggers[selected])
             : std::nullopt;
}

void Adc::flag_was_set(int vector) {
  if (trigger() == vector && !has(layout_.control, converting)) {
    start(true);
  }
}

void Adc::watch_timers() {
  for (Timer& timer : timers_) {
    timer.watch_flag(trigger().value_or(0));
  }
}

bool Adc::is_clocked() const {
  return is_powered() && chip_.power.runs(ClockDomain::adc);
}

void Adc::clock_changed() {
  if (!is_clocked()) {
    done_.cancel();
  } else if (has(layout_.control, converting) && !done_.is_set()) {
    start(false);
  }
}

// The noise canceller starts a conversion in idle sleep as well as in its own mode.
void Adc::cpu_stopped() {
  const bool is_idle = chip_.power.runs(ClockDomain::io);
  if (is_enabled() && is_clocked() && !has(layout_.control, converting) &&
      !(is_idle && has(layout_.control, auto_trigger))) {
    start(false);
  }
}

Cycles Adc::period() const {
  return cpu_cycles(Cycles{1} << std::max(cell(layout_.control) & 7, 1));
}

void Adc::start(bool by_trigger) {
  put(layout_.control, converting, true);
  if (!is_clocked()) {
    return;
  }
  if (by_trigger) {
    state_.prescaler_start = now();
  }
  Conversion& conversion = state_.under_way;
  conversion.channel = layout_.channels[value_of(layout_.channel_select)];
  conversion.reference = layout_.references[value_of(layout_.reference_select)];
  const bool is_first = std::exchange(state_.is_first_conversion, false);
  // An ATmega's differential conversion waits for a clock of half the speed, which the first one
  // starts.
  const bool has_slow_clock =
      conversion.channel.kind == AdcChannel::Kind::differential && !layout_.bipolar;
  const Cycles tick = period() * (has_slow_clock && !is_first ? 2 : 1);
  const Cycles begins = now() + (tick - (now() - state_.prescaler_start) % tick) % tick;
  if (is_first && has_slow_clock) {
    state_.prescaler_start = begins;
  }
  const int half_periods_to_sample = is_first ? 27 : by_trigger ? 4 : 3;
  const int half_periods = is_first ? 50 : by_trigger ? 27 : 26;
  conversion.sampled_at = begins + period() * half_periods_to_sample / 2;
  done_.set(begins + period() * half_periods / 2);
  ++state_.conversions;
  sample();
}

Volts Adc::reference() const {
  const AdcReference& chosen = state_.under_way.reference;
  const Circuit& circuit = chip_.surroundings.circuit;
  if (chosen.kind == AdcReference::Kind::internal) {
    return std::min(chosen.volts, circuit.supply_voltage);
  }
  const Level& outside = reference_net_.level();
  return chosen.kind == AdcReference::Kind::pin && !outside.is_floating()
             ? std::max(circuit.volts_of(outside), 0.001)
             : circuit.supply_voltage;
}

Volts Adc::volts_at(int input) const {
  const Level& level = chip_.ports.net(inputs_[input].pin).level();
  return level.is_floating()
             ? reference() *
                   (0.1 + 0.8 * Noise(state_.noise.at(input)).fraction_at(state_.conversions))
             : chip_.surroundings.circuit.volts_of(level);
}

Volts Adc::input_volts() const {
  const AdcChannel& channel = state_.under_way.channel;
  switch (channel.kind) {
    case AdcChannel::Kind::single_ended:
      return volts_at(channel.plus);
    case AdcChannel::Kind::differential:
      return (volts_at(channel.plus) - volts_at(channel.minus)) *
             (has(layout_.swaps_inputs) ? -channel.gain : channel.gain);
    case AdcChannel::Kind::bandgap:
      return chip_.layout.bandgap;
    case AdcChannel::Kind::temperature:
      return layout_.temperature_volts;
    case AdcChannel::Kind::ground:
      break;
  }
  return 0;
}

void Adc::sample() {
  const bool is_signed = state_.under_way.channel.kind == AdcChannel::Kind::differential &&
                         (!layout_.bipolar || has(layout_.bipolar));
  const double share = input_volts() / reference();
  state_.under_way.value =
      (is_signed ? whole_steps(share * 512, -512, 511) : whole_steps(share * 1024, 0, 1023)) &
      0x3ff;
}

void Adc::finish() {
  if (!state_.is_result_locked) {
    state_.result = state_.under_way;
  }
  put(layout_.control, converting, false);
  put(layout_.control, conversion_done_flag, true);
  update();
  if (trigger() == 0) {
    start(false);
  }
}

std::uint16_t Adc::presented() const {
  return state_.result.value << (has(layout_.left_adjust) ? 6 : 0);
}

void Adc::result_was_read() {
  const Conversion& result = state_.result;
  if (result.channel.kind == AdcChannel::Kind::single_ended) {
    chip_.surroundings.polling.note_read(*inputs_[result.channel.plus].reader, result.sampled_at);
  }
}

void Adc::update() {
  chip_.interrupts.request(layout_.vector, has(layout_.control, conversion_done_flag),
                           has(layout_.control, conversion_interrupt_enable));
}

}  // namespace avrhil
