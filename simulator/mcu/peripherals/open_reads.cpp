#include "simulator/mcu/peripherals/open_reads.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <string_view>

#include "simulator/mcu/floating_check.hpp"
#include "simulator/mcu/peripherals/input_use.hpp"

namespace avrhil {
namespace {

// Nearly every port has pins with nothing on them. Following every read for their sake would
// leave nothing to fast-forward, so they get this many looks in each 2^22 cycles.
constexpr int spot_checks = 32;
constexpr int spot_check_shift = OpenReads::noise_shift + 4;
// For each level of the noise. It bounds the cost of a loop that counts as it reads.
constexpr std::size_t most_situations = 128;

// The idle line of a key matrix floats by design, across its keys from lines that are pulled.
bool lacks_its_pull(const Net& net) {
  return net.has_contact() &&
         std::none_of(net.links().begin(), net.links().end(), [&](const Link* link) {
           return link->other_end(net).level().state() == PinState::pulled ||
                  link->other_end(net).was_pulled_up();
         });
}

}  // namespace

OpenReads::OpenReads(const Chip& chip, RegisterAddress pin_register)
    : Peripheral(chip), pin_register_(pin_register) {
  state_.warned = checks_floating_reads ? 0 : 0xff;
  keep(state_);
}

void OpenReads::add_pin(int number, Net& net) {
  switched_ |= net.has_contact() ? bit(number) : 0;
  nets_[number] = &net;
}

int OpenReads::spot_checks_left() const {
  return now() >> spot_check_shift == state_.spot_check_round ? state_.spot_checks_left
                                                              : spot_checks;
}

std::uint8_t OpenReads::suspects(Examined examined) const {
  if (examined) {
    return *examined;
  }
  return spot_checks_left() > 0 ? 0xff : switched_;
}

// The same code with the same registers would come to the same end.
bool OpenReads::is_new_situation(std::uint8_t pins) {
  if (state_.situations_epoch != now() >> noise_shift) {
    state_.situations_epoch = now() >> noise_shift;
    state_.situations.clear();
  }
  const std::string_view registers(reinterpret_cast<const char*>(&cell(0)), 32);
  const std::size_t place = std::size_t{chip_.core.avr().pc} << 8 | pins;
  return state_.situations.size() < most_situations &&
         state_.situations.insert(std::hash<std::string_view>()(registers) ^ place).second;
}

void OpenReads::judge(std::uint8_t value, std::uint8_t open) {
  const Examined examined = chip_.core.examined_now();
  const std::uint8_t pins = open & suspects(examined);
  if (!examined && spot_checks_left() > 0) {
    state_.spot_checks_left = spot_checks_left() - 1;
    state_.spot_check_round = now() >> spot_check_shift;
  }
  if (pins == 0 || !is_new_situation(pins)) {
    return;
  }
  const InputUse use = follow_input(chip_.core, pin_register_, value, pins);
  for (unsigned rest = pins & (use.used | use.kept); rest != 0; rest &= rest - 1) {
    const int number = std::countr_zero(rest);
    Net& net = *nets_[number];
    // A level that is only kept counts if the code picked it out, or a button shows it is an input.
    const bool is_wanted = (use.used & bit(number)) != 0 || examined == bit(number);
    if (net.level().is_floating() && (is_wanted || lacks_its_pull(net))) {
      state_.warned |= bit(number);
      net.note_used_open();
      chip_.surroundings.diagnostics.warn(fmt::format(
          "{} was read while it floats, so it gives noise: turn on its pull-up (INPUT_PULLUP), or "
          "wire a resistor to it",
          net.label()));
    } else if (is_wanted) {
      state_.warned |= bit(number);
      const Volts supply = chip_.surroundings.circuit.supply_voltage;
      chip_.surroundings.diagnostics.warn(fmt::format(
          "{} was read as a digital input at {:.2f} V, where a real chip may give either level: "
          "low ends at {:.2g} V, and high starts at {:.2g} V",
          net.label(), net.level().volts, 0.3 * supply, 0.6 * supply));
    }
  }
}

}  // namespace avrhil
