#include "simulator/mcu/peripherals/comparator.hpp"

#include "simulator/mcu/peripherals/interrupts.hpp"

namespace avrhil {
namespace {

constexpr std::uint8_t disabled = bit(7);
constexpr std::uint8_t use_bandgap = bit(6);
constexpr std::uint8_t output = bit(5);
constexpr std::uint8_t flag = bit(4);
constexpr std::uint8_t comparator_interrupt_enable = bit(3);
constexpr std::uint8_t sense_bits = 0x03;

constexpr int any_edge = 0;
constexpr int falling_edge = 2;
constexpr int rising_edge = 3;

}  // namespace

Comparator::Comparator(const Chip& chip, Adc& adc, Timer& capturing_timer)
    : Peripheral(chip),
      layout_(chip.layout.comparator),
      adc_(adc),
      capturing_timer_(capturing_timer),
      plus_(chip.ports.net(chip.ports.find(layout_.pins.plus))) {
  keep(listens_);
  const auto changed = [this] { compare(); };
  chip.ports.observe_volts(chip.ports.find(layout_.pins.plus), changed, {&listens_, 1});
  if (layout_.pins.minus != nullptr) {
    const Ports::Pin minus = chip.ports.find(layout_.pins.minus);
    minus_ = &chip.ports.net(minus);
    chip.ports.observe_volts(minus, changed, {&listens_, 1});
  }
  for (const PinName pin : chip.layout.adc.pins) {
    chip.ports.observe_volts(multiplexed_.emplace_back(chip.ports.find(pin)), changed,
                             chip.ports.gate(layout_.uses_multiplexer));
  }
  adc.on_multiplexer = changed;
  chip.interrupts.connect(layout_.vector, ClockDomain::io, [this] {
    compare();
    put(layout_.control, flag, false);
    update();
  });
  const auto write = [this](std::uint8_t value) {
    compare();
    merge(layout_.control, value,
          disabled | use_bandgap | comparator_interrupt_enable | layout_.feeds_capture.mask |
              sense_bits);
    put(layout_.control, value & flag, false);
    compare();
    update();
  };
  const auto outlook = [this](Examined) { return Outlook{control()}; };
  bind(layout_.control, {.read = [this] { return control(); },
                         .write = write,
                         .outlook = outlook,
                         .strobe_bits = flag});
  settings({layout_.uses_multiplexer}, changed);
  compare();
  put(layout_.control, flag, false);
  listens_ = 1;
}

inline Volts Comparator::minus_volts() const {
  const Net* net = has(layout_.uses_multiplexer) && !adc_.is_enabled()
                       ? &chip_.ports.net(multiplexed_[value_of(layout_.multiplexer_pin)])
                       : minus_;
  return net != nullptr ? net->circuit().volts_of(net->level()) : chip_.layout.bandgap;
}

inline bool Comparator::is_above() const {
  const Volts plus = has(layout_.control, use_bandgap) ? chip_.layout.bandgap
                                                       : plus_.circuit().volts_of(plus_.level());
  return !has(layout_.control, disabled) && plus > minus_volts();
}

std::uint8_t Comparator::control() const {
  return (cell(layout_.control) & ~output) | (is_above() ? output : 0);
}

void Comparator::compare() {
  std::uint8_t& bits = cell(layout_.control);
  const std::uint8_t before = bits;
  const bool rises = is_above();
  if (rises == ((before & output) != 0)) {
    return;
  }
  bits = before ^ output;
  const int sense = before & sense_bits;
  if ((before & flag) == 0 &&
      (sense == any_edge || sense == (rises ? rising_edge : falling_edge))) {
    bits |= flag;
    chip_.interrupts.on_flag(layout_.vector);
    update();
  } else if (has(layout_.feeds_capture)) {
    update();
  }
}

void Comparator::update() {
  const bool is_idle = has(layout_.control, flag | disabled) && !has(layout_.feeds_capture);
  listens_ = is_idle ? 0 : 1;
  chip_.interrupts.request(layout_.vector, has(layout_.control, flag),
                           has(layout_.control, comparator_interrupt_enable));
  capturing_timer_.capture_from(
      has(layout_.feeds_capture) ? std::optional(has(layout_.control, output)) : std::nullopt);
}

}  // namespace avrhil
