#include "simulator/mcu/peripherals/ports.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <stdexcept>
#include <utility>

#include "simulator/buses/serial_wire.hpp"

namespace avrhil {
namespace {

constexpr int noise_shift = OpenReads::noise_shift;

}  // namespace

Ports::Ports(const Chip& chip, const ChipFacts& facts)
    : Peripheral(chip),
      pull_ups_off_(chip.layout.pins.pull_ups_off),
      threshold_(chip.surroundings.circuit.supply_voltage / 2) {
  keep(state_);
  const auto add_pin = [&](Port* port, std::uint8_t mask) -> Net& {
    Net& pin_net = chip.surroundings.circuit.net(facts.pins[pins_.size()]);
    pins_.push_back(std::make_unique<PortPin>(pin_net, state_.pins.at(pins_.size()), port, mask));
    return pin_net;
  };
  const Noise noise = chip.surroundings.noise.stream("floating input");
  for (const PortLayout& layout : chip.layout.pins.ports) {
    const std::string name{'P', layout.letter};
    Port& port =
        ports_.emplace_back(chip, layout, state_.ports.at(ports_.size()), noise.stream(name));
    for (unsigned rest = layout.pins; rest != 0; rest &= rest - 1) {
      const int number = std::countr_zero(rest);
      Net& pin_net = add_pin(&port, bit(number));
      port.pins[number] = pins_.back().get();
      port.reader = &chip.surroundings.polling.reader(name, pin_net);
      port.open_reads.add_pin(number, pin_net);
    }
    bind_port(port);
  }
  while (pins_.size() < facts.pins.size()) {
    add_pin(nullptr, 0);
  }
  settings({pull_ups_off_}, [this] { drive_all(); });
  bind_input_switches();
  for (const auto& pin : pins_) {
    look_at(*pin);
    pin->driver.net().feed([this, &changed = *pin] { look_at(changed); });
  }
}

Ports::~Ports() {
  for (const auto& pin : pins_) {
    pin->driver.net().feed({});
  }
}

void Ports::bind_port(Port& port) {
  const std::uint8_t toggles = chip_.layout.pins.input_write_toggles ? 0xff : 0;
  const auto toggle = [this, &port, toggles](std::uint8_t value) {
    write(port, port.layout.output, port.output ^ (value & toggles));
  };
  bind(port.layout.input,
       {.read = [this, &port] { return read(port); },
        .write = toggle,
        .outlook = [this, &port](Examined examined) { return outlook(port, examined); },
        .strobe_bits = toggles,
        .reader = port.reader});
  bind(port.layout.direction,
       {.write = [this, &port](std::uint8_t value) { write(port, port.layout.direction, value); },
        .ignores_rewrite = true});
  bind(port.layout.output,
       {.write = [this, &port](std::uint8_t value) { write_output(port, value); },
        .ignores_rewrite = true});
}

void Ports::bind_input_switches() {
  std::vector<Field> fields;
  std::vector<std::pair<const PortPin*, Field>> switches;
  for (const InputSwitch& each : chip_.layout.pins.input_switches) {
    fields.push_back(each.off);
    switches.emplace_back(pins_[find(each.pin)].get(), each.off);
  }
  settings(fields, [this, switches] {
    for (const auto& [pin, off] : switches) {
      std::uint8_t& disabled = pin->port->levels.disabled;
      disabled = (disabled & ~pin->mask) | (has(off) ? pin->mask : 0);
    }
    on_open_changed();
  });
}

Ports::Pin Ports::find(PinName name) const {
  for (Pin pin = 0; pin < pins_.size(); ++pin) {
    if (net(pin).name() == name) {
      return pin;
    }
  }
  throw std::logic_error(fmt::format("the chip's layout names a pin {} that it lacks", name));
}

bool Ports::is_output(Pin pin) const {
  return has(pins_[pin]->port->layout.direction, pins_[pin]->mask);
}

bool Ports::is_open(Pin pin) const {
  return (pins_[pin]->port->levels.open() & pins_[pin]->mask) != 0;
}

void Ports::observe_edges(Pin pin, std::function<void()> observer, Gate gate) {
  std::vector<Listener>& listeners = pins_[pin]->listeners;
  listeners.insert(std::ranges::find(listeners, true, &Listener::wants_volts),
                   {gate, false, std::move(observer)});
}

void Ports::observe_volts(Pin pin, std::function<void()> observer, Gate gate) {
  pins_[pin]->listeners.push_back({gate, true, std::move(observer)});
}

bool Ports::is_unheeded(Pin pin, int own_observers) const {
  for (const Listener& listener : pins_[pin]->listeners) {
    own_observers -= listener.is_listening() ? 1 : 0;
  }
  return own_observers == 0;
}

bool Ports::can_leap(Pin pin, const ClockedBus& bus, int own_observers) const {
  const Driver& driver = pins_[pin]->driver;
  bool can = is_unheeded(pin, own_observers) && driver.net().can_hide_edges_of(driver);
  for (const Shifter* shifter : driver.net().shifters()) {
    can = can && shifter->can_leap(bus);
  }
  return can;
}

void Ports::take_over(Pin pin, Takeover takeover) {
  if (std::exchange(state_.pins[pin].takeover, takeover) != takeover) {
    drive(*pins_[pin]);
  }
}

void Ports::switch_input_off(Pin pin, bool is_off) {
  std::uint8_t& disabled = pins_[pin]->port->levels.disabled;
  disabled = (disabled & ~pins_[pin]->mask) | (is_off ? pins_[pin]->mask : 0);
  on_open_changed();
}

void Ports::toggle_port_bit(Pin pin) {
  Port& port = *pins_[pin]->port;
  write(port, port.layout.output, port.output ^ pins_[pin]->mask);
}

void Ports::carry(Pin pin, const SerialWire& wire) {
  pins_[pin]->port->wires.emplace_back(pins_[pin]->mask, &wire);
}

void Ports::drive_all() {
  chip_.surroundings.circuit.together([this] {
    for (const auto& pin : pins_) {
      if (pin->port != nullptr) {
        drive(*pin);
      }
    }
  });
}

void Ports::release() {
  on_open_changed = [] {};
  for (const auto& pin : pins_) {
    pin->listeners.clear();
  }
  chip_.surroundings.circuit.together([this] {
    for (const auto& pin : pins_) {
      pin->driver.set({});
    }
  });
}

// Most writes turn over one plain output.
[[gnu::always_inline]] inline void Ports::write_output(Port& port, std::uint8_t value) {
  const unsigned changed = port.output ^ value;
  if (changed != port.latest_mask) [[unlikely]] {
    if ((changed & (changed - 1)) != 0 || (changed & port.layout.pins) == 0) {
      return write(port, port.layout.output, value);
    }
    port.latest_mask = changed;
    port.latest = port.pins[std::countr_zero(changed)];
  }
  if ((port.direction & changed) != 0) [[likely]] {
    PortPin& pin = *port.latest;
    if (pin.hold.takeover == Takeover::none && !pin.hold.value_override && pin.driver.can_flip())
        [[likely]] {
      port.output = value;
      return flip(port, pin);
    }
  }
  write(port, port.layout.output, value);
}

void Ports::write(Port& port, RegisterAddress address, std::uint8_t value) {
  value &= port.layout.pins;
  const std::uint8_t changed = std::exchange(cell(address), value) ^ value;
  if (changed != 0 && (changed & (changed - 1)) == 0) {
    drive(*port.pins[std::countr_zero(changed)]);
  } else {
    drive_together(port, changed);
  }
}

void Ports::drive_together(Port& port, std::uint8_t changed) {
  chip_.surroundings.circuit.together([&] {
    for (unsigned rest = changed; rest != 0; rest &= rest - 1) {
      drive(*port.pins[std::countr_zero(rest)]);
    }
  });
}

void Ports::drive(PortPin& pin) {
  const Level level = wanted_level(pin);
  if (level.strength != Strength::driven || !pin.driver.can_flip()) {
    pin.driver.set(level);
  } else if (level.volts != pin.driver.level().volts) {
    flip(*pin.port, pin);
  }
}

inline Level Ports::wanted_level(const PortPin& pin) const {
  const PinHold& hold = pin.hold;
  const bool port_bit = has(pin.port->layout.output, pin.mask);
  const bool is_driven = has(pin.port->layout.direction, pin.mask);
  if (hold.takeover == Takeover::none && is_driven) {
    return Level::driven(hold.value_override.value_or(port_bit));
  }
  if (hold.takeover >= Takeover::output_low) {
    return Level::driven(hold.takeover == Takeover::output_high);
  }
  if (hold.takeover == Takeover::open_drain) {
    const bool pulls_low = is_driven && !(port_bit && hold.value_override.value_or(true));
    return pulls_low ? Level::driven(false) : Level{};
  }
  return port_bit && !has(pull_ups_off_) ? Level{Strength::internal_pull_up, supply_volts}
                                         : Level{};
}

// The pin neither floats nor is midway, before or after, so little is left of look_at.
[[gnu::always_inline]] inline void Ports::flip(Port& port, PortPin& pin) {
  const bool high = pin.hold.is_high = !pin.hold.is_high;
  port.levels.high ^= pin.mask;
  pin.driver.flip_to(high, [&pin] {
    for (const Listener& listener : pin.listeners) {
      if (listener.is_listening()) {
        listener.call();
      }
    }
  });
}

void Ports::look_at(PortPin& changed) {
  const Level& level = changed.driver.net().level();
  const bool is_above = !level.is_floating() && level.volts >= threshold_;
  if (changed.port != nullptr) {
    Levels& levels = changed.port->levels;
    levels.high = (levels.high & ~changed.mask) | (is_above ? changed.mask : 0);
    // The datasheets promise low up to 0.3 of the supply, and high from 0.6.
    const bool is_midway =
        !level.is_floating() && level.volts > 0.6 * threshold_ && level.volts < 1.2 * threshold_;
    levels.midway = (levels.midway & ~changed.mask) | (is_midway ? changed.mask : 0);
    if (level.is_floating() != ((levels.floating & changed.mask) != 0)) {
      levels.floating ^= changed.mask;
      on_open_changed();
    }
  }
  const bool is_edge =
      !level.is_floating() && std::exchange(changed.hold.is_high, is_above) != is_above;
  for (const Listener& listener : changed.listeners) {
    if (listener.is_listening() && (is_edge || listener.wants_volts)) {
      listener.call();
    }
  }
}

std::uint8_t Ports::inputs(const Port& port) const {
  const std::uint64_t noise = port.levels.floating != 0 ? port.noise.at(now() >> noise_shift) : 0;
  std::uint8_t low = port.levels.disabled;
  for (const auto& [mask, wire] : port.wires) {
    low |= wire->is_hidden() && !wire->wave().is_high_at(now()) ? mask : 0;
  }
  return (port.levels.high | (port.levels.floating & noise)) & ~low;
}

std::uint8_t Ports::read(Port& port) {
  chip_.surroundings.scheduler.undo_leap();
  chip_.surroundings.polling.note_read(*port.reader, now());
  const std::uint8_t value = inputs(port);
  port.open_reads.note_read(value, port.levels.unreliable());
  return value;
}

Outlook Ports::outlook(const Port& port, Examined examined) const {
  if (port.reader->stops_the_run || chip_.surroundings.scheduler.is_leaping() ||
      port.open_reads.would_judge(port.levels.unreliable(), examined)) {
    return {inputs(port), 0};
  }
  Cycles until = port.levels.floating != 0 ? ((now() >> noise_shift) + 1) << noise_shift : never;
  for (const auto& [mask, wire] : port.wires) {
    until = std::min(until, wire->is_hidden() ? wire->wave().next_edge(now()) : never);
  }
  return {inputs(port), until};
}

}  // namespace avrhil
