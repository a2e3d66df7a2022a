#include "simulator/parts/max7219/max7219_chain.hpp"

#include <algorithm>
#include <utility>

#include "simulator/parts/settings.hpp"

namespace avrhil {
namespace {

enum Address : std::uint8_t {
  first_digit = 1,
  decode_mode = 9,
  scan_limit = 11,
  shutdown = 12,
  display_test = 15,
};

constexpr std::size_t digits = 8;
constexpr std::uint8_t point = 0x80;
// 0 to 9, -, E, H, L, P and a blank. Segment a is bit 6, and g is bit 0.
constexpr std::array<std::uint8_t, 16> code_b{0x7e, 0x30, 0x6d, 0x79, 0x33, 0x5b, 0x5f, 0x70,
                                              0x7f, 0x7b, 0x01, 0x4f, 0x37, 0x0e, 0x67, 0x00};

bool for_any_byte(std::uint8_t /*byte*/, Cycles /*end*/) {
  return true;
}

}  // namespace

// The chip shifts at every clock, whatever LOAD does, so on the bus it is always selected.
Max7219Chain::Max7219Chain(Surroundings& surroundings, const PartDescription& part,
                           const Terminals& terminal, LedLatches& leds)
    : leds_(leds),
      state_{std::deque<std::uint8_t>(2 * leds.latches().size() / digits),
             std::vector<Registers>(leds.latches().size() / digits)},
      kept_(surroundings.scheduler.states, state_),
      bus_(surroundings, full_name(part),
           {terminal("clk"), terminal("din"), surroundings.circuit.ground(),
            part.nets.contains("dout") ? &terminal("dout") : nullptr},
           {.is_lenient = true},
           {.select = [this] { return state_.shifted.back(); },
            .exchange =
                [this](std::uint8_t byte) {
                  state_.shifted.pop_back();
                  state_.shifted.push_front(byte);
                  return state_.shifted.back();
                },
            .only_stores = for_any_byte}),
      mode_check_(surroundings, full_name(part), {terminal("clk"), terminal("din"), terminal("cs")},
                  {}, {.only_stores = for_any_byte}),
      load_(terminal("cs"), [this](bool is_high) {
        if (is_high) {
          load();
        }
      }) {
  bus_.reset();
}

bool Max7219Chain::is_shut_down() const {
  return std::ranges::all_of(state_.chips, [](const Registers& chip) {
    return ((chip[shutdown] | chip[display_test]) & 1) == 0;
  });
}

void Max7219Chain::reset() {
  show_all_as(std::vector<Registers>(state_.chips.size()));
  std::ranges::fill(state_.shifted, 0);
  bus_.reset();
}

std::uint8_t Max7219Chain::lit_at(const Registers& chip, std::size_t digit) {
  if ((chip[display_test] & 1) != 0) {
    return 0xff;
  }
  if ((chip[shutdown] & 1) == 0 || digit > (chip[scan_limit] & 7U)) {
    return 0;
  }
  const std::uint8_t value = chip[first_digit + digit];
  return (chip[decode_mode] >> digit & 1) != 0 ? code_b[value & 0x0f] | (value & point) : value;
}

void Max7219Chain::shift_in(std::uint8_t byte, int bits) {
  for (std::uint8_t& each : state_.shifted) {
    byte = std::exchange(each, static_cast<std::uint8_t>(each << bits | byte >> (8 - bits)));
  }
}

void Max7219Chain::load() {
  // Stray clocks put the bytes out of step, but only the last 16 bits in each chip count.
  if (bus_.bits_so_far() > 0) {
    shift_in(bus_.byte_so_far(), bus_.bits_so_far());
    bus_.reset();
  }
  leds_.note_command();
  std::optional<std::vector<Registers>> set_up;
  for (std::size_t index = 0; index < state_.chips.size(); ++index) {
    const std::uint8_t value = state_.shifted[2 * index];
    const std::size_t address = state_.shifted[2 * index + 1] & 0x0f;
    if (address >= first_digit && address < first_digit + digits) {
      state_.chips[index][address] = value;
      const std::size_t digit = address - first_digit;
      leds_.write(digits * index + digit, lit_at(state_.chips[index], digit));
    }
  }
  for (std::size_t index = 0; index < state_.chips.size(); ++index) {
    if (const std::size_t address = state_.shifted[2 * index + 1] & 0x0f; address >= decode_mode) {
      if (!set_up) {
        set_up = state_.chips;
      }
      (*set_up)[index][address] = state_.shifted[2 * index];
    }
  }
  if (set_up) {
    show_all_as(std::move(*set_up));
  }
}

void Max7219Chain::show_all_as(std::vector<Registers> chips) {
  std::vector<std::uint8_t> all;
  for (const Registers& chip : chips) {
    for (std::size_t digit = 0; digit < digits; ++digit) {
      all.push_back(lit_at(chip, digit));
    }
  }
  leds_.replace(all);
  state_.chips = std::move(chips);
}

}  // namespace avrhil
