#include "harness/config/wokwi/chip_board.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "harness/config/wokwi/part_kinds.hpp"
#include "simulator/support/error.hpp"

namespace avrhil::wokwi {
namespace {

constexpr std::string_view type_prefix = "wokwi-arduino-";

// "16m", as Wokwi writes it; also "500k", "8MHz" or a number of hertz.
Hertz read_clock(const DiagramPart& part, Hertz usual) {
  std::string text = lower_case(part.text("frequency"));
  if (text.empty()) {
    return usual;
  }
  std::erase(text, ' ');
  std::string_view number = text;
  number.remove_suffix(number.ends_with("hz") ? 2 : 0);
  const double unit = number.ends_with('m') ? 1e6 : number.ends_with('k') ? 1e3 : 1;
  number.remove_suffix(unit > 1 ? 1 : 0);
  const Hertz clock = document::to_number(std::string(number)).value_or(0) * unit;
  if (clock < 1e3 || clock > 64e6) {
    part.refuse("frequency", "from 1k to 64m, such as \"16m\"");
  }
  return clock;
}

ChipBoard describe(const DiagramPart& part) {
  const Pinout pinout = board_pinout(part.type.substr(type_prefix.size()));
  ChipBoard board{part.id, pinout, read_clock(part, pinout.clock)};
  const auto add = [&](const std::string& pin, const std::string& net) {
    board.pins.emplace_back(pin, net);
  };
  const auto net_of = [&](const char* pin) { return pinout.find_pin(pin).value(); };
  for (const auto& [label, net] : pinout.headers) {
    add(label.starts_with('D') ? label.substr(1) : label, net);
  }
  for (const char* pin : {"GND", "GND.1", "GND.2", "GND.3", "GND.4", "GND.5"}) {
    add(pin, "GND");
  }
  // There is one supply: what hangs on 3.3V reads high, as it does on a real board.
  for (const char* pin : {"5V", "5V.1", "5V.2", "VIN", "3.3V", "IOREF"}) {
    add(pin, "VCC");
  }
  for (const char* pin : {"RESET", "RESET.2", "RESET.3"}) {
    add(pin, part.id + ":RESET");
  }
  add("AREF", part.id + ":AREF");
  board.uarts = {{net_of("0"), net_of("1")}};
  if (pinout.board == "mega") {
    add("SDA", net_of("20"));
    add("SCL", net_of("21"));
    for (const auto& [receive, transmit] : {std::pair{"19", "18"}, {"17", "16"}, {"15", "14"}}) {
      board.uarts.push_back({net_of(receive), net_of(transmit)});
    }
  } else {
    for (const char* pin : {"A4", "A5", "11", "12", "13"}) {
      add(std::string(pin) + ".2", net_of(pin));
    }
  }
  return board;
}

}  // namespace

std::optional<std::string> ChipBoard::find_net(const std::string& pin) const {
  const std::string wanted = lower_case(pin);
  for (const auto& [name, net] : pins) {
    if (lower_case(name) == wanted) {
      return net;
    }
  }
  return pinout.find_pin(pin);
}

std::string ChipBoard::describe_pins() const {
  const auto count = [&](char letter) {
    return std::count_if(pinout.headers.begin(), pinout.headers.end(),
                         [&](const auto& header) { return header.first.starts_with(letter); });
  };
  return fmt::format("0 to {}, A0 to A{}, GND.1, 5V, 3.3V, VIN, AREF and RESET", count('D') - 1,
                     count('A') - 1);
}

bool is_chip_board(const DiagramPart& part) {
  return part.type == "wokwi-arduino-uno" || part.type == "wokwi-arduino-nano" ||
         part.type == "wokwi-arduino-mega";
}

ChipBoard find_chip_board(const Diagram& diagram) {
  const DiagramPart* found = nullptr;
  std::vector<std::string> strangers;
  for (const DiagramPart& part : diagram.parts) {
    if (is_chip_board(part) && found != nullptr) {
      throw InputError(part.origin, fmt::format(R"("{}" is a second board beside "{}", and only )"
                                                "one can run",
                                                part.id, found->id));
    }
    if (is_chip_board(part)) {
      found = &part;
    } else if (find_part_kind(part.type) == nullptr && strangers.size() < 5) {
      strangers.push_back(part.type);
    }
  }
  if (found == nullptr) {
    throw InputError(diagram.file,
                     "no board that avrhil can run: it needs a wokwi-arduino-uno, "
                     "wokwi-arduino-nano or wokwi-arduino-mega" +
                         (strangers.empty() ? "" : ", and has " + list_choices(strangers)));
  }
  return describe(*found);
}

}  // namespace avrhil::wokwi
