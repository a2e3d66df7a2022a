// The I/O ports: what each pin drives onto its net, and what the firmware reads back.
#pragma once

#include <deque>
#include <memory>
#include <optional>
#include <vector>

#include "simulator/circuit/shifter.hpp"
#include "simulator/mcu/peripherals/open_reads.hpp"
#include "simulator/mcu/peripherals/peripheral.hpp"

namespace avrhil {

class Ports : Peripheral {
 public:
  // An index into ChipFacts::pins.
  using Pin = std::size_t;

  // A peripheral's hold on a pin. With `open_drain` an output only pulls low, when its PORT bit or
  // the value that overrides it is low, and has no pull-up. The others hold whatever DDR says.
  enum class Takeover : std::uint8_t { none, open_drain, input, output_low, output_high };

  // An observer is called only while one of these bits is set.
  struct Gate {
    static constexpr std::uint8_t open = 1;

    const std::uint8_t* byte;
    std::uint8_t bits;
  };
  static constexpr Gate always{&Gate::open, Gate::open};

  Ports(const Chip& chip, const ChipFacts& facts);
  ~Ports();

  Pin find(PinName name) const;
  Net& net(Pin pin) const { return pins_[pin]->driver.net(); }
  // As edge detectors see it: a pin left floating keeps its last level.
  bool is_high(Pin pin) const { return state_.pins[pin].is_high; }
  bool is_output(Pin pin) const;
  // It floats, and its digital input is on.
  bool is_open(Pin pin) const;

  // Called when is_high has changed, or when the voltage has.
  void observe_edges(Pin pin, std::function<void()> observer, Gate gate = always);
  void observe_volts(Pin pin, std::function<void()> observer, Gate gate = always);
  Gate gate(Field field) const { return {&cell(field.address), field.mask}; }
  // Nothing on the chip would notice the pin's edges, but for this many observers of the caller's.
  bool is_unheeded(Pin pin, int own_observers = 0) const;
  // Nor would anything outside it, but for shifters that can leap on this bus.
  bool can_leap(Pin pin, const ClockedBus& bus, int own_observers = 0) const;
  // Called when is_open may have changed for any pin.
  std::function<void()> on_open_changed = [] {};

  // Replaces the PORT bit while the pin is an output.
  void override_value(Pin pin, std::optional<bool> value) {
    if (state_.pins[pin].value_override != value) {
      state_.pins[pin].value_override = value;
      drive(*pins_[pin]);
    }
  }
  void take_over(Pin pin, Takeover takeover);
  void toggle_port_bit(Pin pin);
  // While its digital input is off, a pin reads 0.
  void switch_input_off(Pin pin, bool is_off);
  // Reads of the pin show the frames that this wire keeps off the net.
  void carry(Pin pin, const SerialWire& wire);
  // Lets every net go, as a reset does.
  void release();

  void net_changed(Pin pin) { look_at(*pins_[pin]); }

 private:
  static constexpr std::size_t most_ports = 11;
  static constexpr std::size_t most_pins = 8 * most_ports;

  // Each has a bit for each pin of a port.
  struct Levels {
    std::uint8_t open() const { return floating & ~disabled; }
    std::uint8_t unreliable() const { return (floating | midway) & ~disabled; }

    std::uint8_t high = 0;
    std::uint8_t floating = 0;
    std::uint8_t midway = 0;  // neither low nor high by the datasheet
    std::uint8_t disabled = 0;
  };

  struct PinHold {
    bool is_high = false;
    std::optional<bool> value_override;
    Takeover takeover = Takeover::none;
  };

  struct State {
    std::array<Levels, most_ports> ports;
    std::array<PinHold, most_pins> pins;
  };

  struct PortPin;

  struct Port {
    Port(const Chip& chip, const PortLayout& its_layout, Levels& its_levels, Noise its_noise)
        : layout(its_layout),
          output(chip.core.data(its_layout.output)),
          direction(chip.core.data(its_layout.direction)),
          levels(its_levels),
          noise(its_noise),
          open_reads(chip, its_layout.input) {}

    PortLayout layout;
    std::uint8_t& output;
    const std::uint8_t& direction;
    // The pin that was last written alone. The host is much quicker if it need not wait to learn
    // the pin from the value.
    unsigned latest_mask = 0;
    PortPin* latest = nullptr;
    Levels& levels;
    Noise noise;
    OpenReads open_reads;
    Polling::Reader* reader = nullptr;
    std::array<PortPin*, 8> pins{};
    std::vector<std::pair<std::uint8_t, const SerialWire*>> wires;  // with their pins' masks
  };

  struct Listener {
    bool is_listening() const { return (*gate.byte & gate.bits) != 0; }

    Gate gate;
    bool wants_volts;
    std::function<void()> call;
  };

  struct PortPin {
    PortPin(Net& net, PinHold& its_hold, Port* its_port, std::uint8_t its_mask)
        : driver(net), hold(its_hold), port(its_port), mask(its_mask) {}

    Driver driver;
    PinHold& hold;
    Port* port;  // null for an analog-only pin
    std::uint8_t mask;
    std::vector<Listener> listeners;  // those of edges come first
  };

  void bind_port(Port& port);
  void bind_input_switches();
  void write(Port& port, RegisterAddress address, std::uint8_t value);
  void write_output(Port& port, std::uint8_t value);
  void drive(PortPin& pin);
  Level wanted_level(const PortPin& pin) const;
  static void flip(Port& port, PortPin& pin);
  void drive_together(Port& port, std::uint8_t changed);
  void drive_all();
  void look_at(PortPin& changed);
  std::uint8_t read(Port& port);
  Outlook outlook(const Port& port, Examined examined) const;
  std::uint8_t inputs(const Port& port) const;

  const Field pull_ups_off_;
  const Volts threshold_;
  State state_;
  std::deque<Port> ports_;
  std::vector<std::unique_ptr<PortPin>> pins_;
};

}  // namespace avrhil
