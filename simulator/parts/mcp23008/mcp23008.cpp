#include "simulator/parts/mcp23008/mcp23008.hpp"

#include <utility>

#include "simulator/parts/settings.hpp"

namespace avrhil {
namespace {

enum ExpanderRegister : std::uint8_t {
  direction,
  polarity,
  interrupt_on_change,
  usual_value,
  interrupt_control,
  configuration,
  pull_up,
  interrupt_flags,
  interrupt_capture,
  port,
  output_latch,
};

// Of the configuration.
constexpr std::uint8_t fixed_address = 0x20;
constexpr std::uint8_t open_drain = 0x04;
constexpr std::uint8_t active_high = 0x02;

}  // namespace

Mcp23008::Mcp23008(const PartDescription& description, Surroundings& surroundings)
    : Part(description, surroundings),
      interrupt_(terminal("int"), full_name(description)),
      bus_(terminal("sda"), terminal("scl"), setting<int>(description, "address"),
           {.begin = [this] { state_.awaits_address = true; },
            .write = [this](std::uint8_t byte) { write(byte); },
            .read = [this] { return read(); }}) {
  keep(state_);
  for (int bit = 0; bit < 8; ++bit) {
    Net& net = terminal("gp" + std::to_string(bit));
    ports_.emplace_back(net, full_name(description));
    reader_ = &surroundings.polling.reader(full_name(description), net);
    net.observe([this] { watch_ports(); });
  }
  watch_ports();
}

void Mcp23008::power_cycled() {
  bus_.reset();
  state_ = {};
  drive_ports();
  watch_ports();
}

std::size_t Mcp23008::next_address() {
  const std::size_t address = state_.address;
  if ((state_.registers[configuration] & fixed_address) == 0) {
    state_.address = address >= output_latch ? 0 : address + 1;
  }
  return address;
}

void Mcp23008::write(std::uint8_t byte) {
  if (std::exchange(state_.awaits_address, false)) {
    state_.address = byte;
    return;
  }
  const std::size_t address = next_address();
  if (address <= output_latch && address != interrupt_flags && address != interrupt_capture) {
    state_.registers[address == port ? std::size_t{output_latch} : address] = byte;
    drive_ports();
    watch_ports();
  }
}

std::uint8_t Mcp23008::read() {
  const std::size_t address = next_address();
  if (address != port && address != interrupt_capture) {
    return address <= output_latch ? state_.registers[address] : 0;
  }
  surroundings().polling.note_read(*reader_, now());
  const std::uint8_t value = address == port ? port_value() : state_.registers[address];
  state_.registers[interrupt_flags] = 0;
  watch_ports();
  return value;
}

std::uint8_t Mcp23008::levels() const {
  unsigned byte = 0;
  for (std::size_t bit = 0; bit < ports_.size(); ++bit) {
    byte |= (ports_[bit].net().level().is_high() ? 1U : 0U) << bit;
  }
  return static_cast<std::uint8_t>(byte);
}

std::uint8_t Mcp23008::port_value() const {
  return levels() ^ (state_.registers[polarity] & state_.registers[direction]);
}

void Mcp23008::drive_ports() {
  surroundings().circuit.together([this] {
    for (std::size_t bit = 0; bit < ports_.size(); ++bit) {
      const auto is_set = [&](ExpanderRegister address) {
        return (state_.registers[address] >> bit & 1) != 0;
      };
      const Level input =
          is_set(pull_up) ? Level{Strength::internal_pull_up, supply_volts} : Level{};
      ports_[bit].set(is_set(direction) ? input : Level::driven(is_set(output_latch)));
    }
  });
}

void Mcp23008::watch_ports() {
  auto& registers = state_.registers;
  const unsigned before = std::exchange(state_.levels, levels());
  const unsigned compared = (registers[usual_value] & registers[interrupt_control]) |
                            (before & ~registers[interrupt_control]);
  const unsigned causes =
      (state_.levels ^ compared) & registers[interrupt_on_change] & registers[direction];
  if (causes != 0 && registers[interrupt_flags] == 0) {
    registers[interrupt_flags] = static_cast<std::uint8_t>(causes);
    registers[interrupt_capture] = port_value();
  }
  const bool is_active = registers[interrupt_flags] != 0;
  if ((registers[configuration] & open_drain) != 0) {
    interrupt_.set(is_active ? Level::driven(false) : Level{});
  } else {
    interrupt_.set(Level::driven(is_active == ((registers[configuration] & active_high) != 0)));
  }
}

}  // namespace avrhil
