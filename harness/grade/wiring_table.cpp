#include "harness/grade/wiring_table.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "simulator/mcu/mcu.hpp"
#include "simulator/parts/catalogue.hpp"
#include "simulator/parts/settings.hpp"
#include "simulator/support/error.hpp"

namespace avrhil {
namespace {

bool is_on(const PartDescription& part, const std::string& net) {
  return std::ranges::any_of(part.nets, [&](const auto& wire) { return wire.second == net; });
}

std::string manner_of(const BoardDescription& board, const PartDescription& part,
                      const std::string& net) {
  if (part.type == "led") {
    return part.nets.at("anode") == net ? "lit when HIGH" : "lit when LOW";
  }
  if (part.type != "button" || !(is_on(part, "GND") || is_on(part, "VCC"))) {
    return "";
  }
  if (const std::optional<double> volts = part.number("volts")) {
    return fmt::format("{:g} V when pressed", *volts);
  }
  const std::string pull = pull_on(board, net);
  return fmt::format("{} when pressed; {}", is_on(part, "VCC") ? "HIGH" : "LOW",
                     pull == "VCC"   ? "has a pull-up resistor"
                     : pull == "GND" ? "has a pull-down resistor"
                                     : "no resistor, so it needs INPUT_PULLUP");
}

// A read of a pin that something drives or pulls leaves no sign, and neither does a bus.
bool was_left_unused(const BoardDescription& board, const PartDescription& part,
                     const std::string& terminal, const PinUsage& usage) {
  if (part.type == "led") {
    return !usage.was_output;
  }
  if (part.type == "button" && !part.settings.contains("volts")) {
    return !usage.is_input() && pull_on(board, part.nets.at(terminal)).empty();
  }
  for (const PinSpec& pin : spec_of(part).pins_of(part)) {
    if (std::ranges::count(pin.wired_terminals(), terminal) > 0) {
      const bool would_show = pin.role == PinRole::drives || pin.role == PinRole::samples;
      return would_show && pin.bus_line.empty() && pin.use != PinUse::watch && !usage.is_used();
    }
  }
  return false;
}

}  // namespace

std::string pull_on(const BoardDescription& board, const std::string& net) {
  for (const PartDescription& part : board.parts) {
    for (const char* rail : {"VCC", "GND"}) {
      if (part.type == "resistor" && is_on(part, net) && is_on(part, rail)) {
        return rail;
      }
    }
  }
  return "";
}

std::vector<WiringRow> wiring_rows(const BoardDescription& board, const PinUsages& usages) {
  const std::vector<std::string>& chip_pins = chip_facts(board.pinout.mcu).pins;
  std::vector<WiringRow> rows;
  for (const PartDescription& part : board.parts) {
    std::vector<std::pair<std::string, std::string>> wires;
    std::ranges::copy_if(part.nets, std::back_inserter(wires), [&](const auto& wire) {
      return std::ranges::count(chip_pins, wire.second) > 0;
    });
    if (wires.empty() || spec_of(part).noun.empty()) {
      continue;
    }
    std::vector<std::string> pins;
    std::vector<std::string> unused;
    for (const auto& [terminal, net] : wires) {
      pins.push_back((wires.size() > 1 ? terminal + ' ' : "") + board.pinout.label(net));
      if (usages.contains(net) && was_left_unused(board, part, terminal, usages.at(net))) {
        unused.push_back(board.pinout.label(net));
      }
    }
    const std::string manner = part.type == "seven_segment" || part.type == "rgb_led"
                                   ? "common " + setting<std::string>(part, "common")
                               : wires.size() == 1 ? manner_of(board, part, wires.front().second)
                                                   : "";
    rows.push_back({spec_of(part).noun + ' ' + part.name, list_choices(pins), manner,
                    unused.empty() ? "" : list_choices(unused)});
  }
  return rows;
}

std::string wiring_changes(const BoardDescription& board, const BoardDescription& other) {
  const auto lines_of = [](const BoardDescription& each) {
    std::vector<std::string> lines;
    for (const WiringRow& row : wiring_rows(each)) {
      lines.push_back(row.part + " on " + row.pins +
                      (row.manner.empty() ? "" : " (" + row.manner + ")"));
    }
    return lines;
  };
  std::vector<std::string> lines = lines_of(board);
  for (const std::string& usual : lines_of(other)) {
    std::erase(lines, usual);
  }
  return lines.empty() ? "" : list_choices(lines);
}

std::vector<std::string> pins_with_no_part(const BoardDescription& board, const PinUsages& usages) {
  std::vector<std::string> pins;
  for (const auto& [net, usage] : usages) {
    const auto is_there = [&net = net](const PartDescription& part) { return is_on(part, net); };
    // An open analog input is how a sketch seeds its random numbers.
    const bool is_seed = !usage.was_output && !usage.was_pulled_up && board.pinout.is_analog(net);
    if (usage.is_used() && !is_seed && std::ranges::none_of(board.parts, is_there)) {
      pins.push_back(fmt::format("{} (as an {})", board.pinout.label(net),
                                 usage.was_output ? "output" : "input"));
    }
  }
  return pins;
}

}  // namespace avrhil
