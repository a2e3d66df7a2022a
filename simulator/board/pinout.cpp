#include "simulator/board/pinout.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "simulator/board/boards.hpp"
#include "simulator/board/reset_line.hpp"
#include "simulator/image/word_list.hpp"
#include "simulator/mcu/chips/chip_layout.hpp"
#include "simulator/mcu/mcu.hpp"
#include "simulator/support/error.hpp"

namespace avrhil {
namespace {

constexpr Hertz bare_chip_clock = 16e6;

void add_headers(Pinout& pinout, char prefix, std::string_view nets) {
  int number = 0;
  for (const std::string& net : words_of(nets)) {
    pinout.headers.emplace_back(fmt::format("{}{}", prefix, number++), net);
  }
}

}  // namespace

std::optional<std::string> Pinout::find_pin(std::string_view name) const {
  const std::string wanted = lower_case(name);
  for (const auto& [header, net] : headers) {
    if (lower_case(header) == wanted || lower_case(header) == "d" + wanted) {
      return net;
    }
  }
  const ChipFacts& chip = chip_facts(mcu);
  for (const std::string& pin : chip.pins) {
    if (lower_case(pin) == wanted) {
      return pin;
    }
  }
  // The Arduino cores for these chips all number the pins as port B and the ADC do.
  const bool is_numbered = mcu == "attiny25" || mcu == "attiny45" || mcu == "attiny85";
  for (const std::string& pin : chip.pins) {
    if (is_numbered && (wanted == pin.substr(2) || wanted == 'd' + pin.substr(2))) {
      return pin;
    }
  }
  for (std::size_t channel = 0; channel < chip.analog_pins.size(); ++channel) {
    if (fmt::format("adc{}", channel) == wanted ||
        (is_numbered && fmt::format("a{}", channel) == wanted)) {
      return chip.analog_pins[channel];
    }
  }
  if (const ChipLayout* layout = find_chip_layout(mcu); layout != nullptr && wanted == "aref") {
    return layout->adc.reference_pin;
  }
  return wanted == "reset" || wanted == "rst" ? std::optional(reset_net) : std::nullopt;
}

std::string Pinout::label(const std::string& net) const {
  const auto found = std::find_if(headers.begin(), headers.end(),
                                  [&](const auto& header) { return header.second == net; });
  return found != headers.end() ? found->first : net;
}

std::string Pinout::describe_pins() const {
  std::vector<std::string> names;
  for (const auto& header : headers) {
    names.push_back(header.first);
  }
  if (headers.empty()) {
    names = chip_facts(mcu).pins;
  }
  const auto family = [](const std::string& name) {
    return name.substr(0, name.find_first_of("0123456789"));
  };
  std::vector<std::string> ranges;
  for (auto first = names.begin(); first != names.end();) {
    const auto end = std::find_if(first, names.end(),
                                  [&](const auto& name) { return family(name) != family(*first); });
    ranges.push_back(fmt::format("{} to {}", *first, *(end - 1)));
    first = end;
  }
  return list_choices(ranges) + (headers.empty() ? "" : ", or a port pin such as PB2");
}

bool Pinout::is_analog(const std::string& net) const {
  const std::vector<std::string>& analog = chip_facts(mcu).analog_pins;
  const ChipLayout* layout = find_chip_layout(mcu);
  return std::ranges::find(analog, net) != analog.end() ||
         (layout != nullptr &&
          (net == layout->adc.reference_pin || net == layout->comparator.pins.plus ||
           (layout->comparator.pins.minus != nullptr && net == layout->comparator.pins.minus)));
}

std::optional<std::string> Pinout::bus_pin(std::string_view role) const {
  const ChipLayout* chip = find_chip_layout(mcu);
  if (chip == nullptr) {
    return std::nullopt;
  }
  std::map<std::string_view, PinName> pins;
  if (const std::optional<UsiLayout>& usi = chip->usi) {
    pins = {{"sda", usi->input},
            {"scl", usi->clock},
            {"sck", usi->clock},
            {"mosi", usi->output},
            {"miso", usi->input}};
  }
  if (const std::optional<TwiLayout>& twi = chip->twi) {
    pins.insert({{"sda", twi->pins.data}, {"scl", twi->pins.clock}});
  }
  if (const std::optional<SpiLayout>& spi = chip->spi) {
    pins.insert(
        {{"sck", spi->pins.clock}, {"mosi", spi->pins.master_out}, {"miso", spi->pins.master_in}});
  }
  const auto found = pins.find(role);
  return found != pins.end() ? std::optional<std::string>(found->second) : std::nullopt;
}

Pinout board_pinout(std::string_view board) {
  const BoardSpec* spec = find_board_spec(lower_case(board));
  if (spec == nullptr || spec->name.empty()) {
    throw InputError(
        fmt::format("no board \"{}\"; the choices are {}", board, list_choices(board_names())));
  }
  Pinout pinout{std::string(spec->name), std::string(spec->mcu), spec->clock};
  add_headers(pinout, 'D', spec->digital_pins);
  add_headers(pinout, 'A', spec->analog_pins);
  return pinout;
}

Pinout chip_pinout(std::string_view mcu) {
  return {"", chip_facts(lower_case(mcu)).name, bare_chip_clock};
}

Pinout target_pinout(std::string_view board_or_mcu) {
  return lower_case(board_or_mcu).starts_with("at") ? chip_pinout(board_or_mcu)
                                                    : board_pinout(board_or_mcu);
}

Pinout default_pinout() {
  return board_pinout(board_specs().front().name);
}

}  // namespace avrhil
