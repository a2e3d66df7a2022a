// Board files, Wokwi's projects and devices.
#include <fmt/core.h>

#include <algorithm>

#include "harness/config/board_toml.hpp"
#include "harness/config/wokwi/part_kinds.hpp"
#include "harness/config/wokwi/project.hpp"
#include "harness/config/wokwi/wiring.hpp"
#include "harness/device/device_spec.hpp"
#include "harness/script/yaml/steps.hpp"
#include "simulator/circuit/surroundings.hpp"
#include "simulator/parts/catalogue.hpp"
#include "simulator/parts/part.hpp"
#include "tests/fuzz/target.hpp"

namespace avrhil::fuzz {
namespace {

// What the host's own files hold must not decide a run.
bool may_name_host_file(std::string_view input) {
  return input.find('/') != std::string_view::npos;
}

void make_parts(const BoardDescription& board) {
  Surroundings surroundings(board.clock, 1, {});
  std::vector<std::unique_ptr<Part>> parts;
  for (const PartDescription& part : board.parts) {
    // A card is filled from the host's files, and has a target of its own.
    if (part.type != "sd_card") {
      parts.push_back(make_part(part, surroundings));
    }
  }
  for (const char* net : {"PD2", "PD3", "PC4"}) {
    Driver driver(surroundings.circuit.net(net));
    driver.set(Level::driven(true));
    driver.set(Level::driven(false));
  }
}

void board_toml(std::string_view input) {
  if (!may_name_host_file(input)) {
    make_parts(parse_board_toml(input, "/nonexistent/board.toml").description);
  }
}

Texts example_of_each_part() {
  Texts seeds;
  for (const auto& spec : catalogue()) {
    if (!spec->example.empty()) {
      seeds.push_back(fmt::format("[{}]\n{}\n", spec->name, spec->example));
    }
  }
  return seeds;
}

void wokwi_toml(std::string_view input) {
  if (!may_name_host_file(input)) {
    require(!wokwi::read_firmware(as_file(input), {}).name.empty(), "the firmware has a name");
  }
}

// Random text seldom is JSON, so this reads the input as five kinds of part and then their wires.
wokwi::Diagram as_diagram(std::string_view input) {
  const auto next = [&](std::size_t choices) -> std::size_t {
    const std::size_t byte = input.empty() ? 0 : static_cast<unsigned char>(input.front());
    input.remove_prefix(input.empty() ? 0 : 1);
    return byte % choices;
  };
  wokwi::Diagram diagram{.parts = {{.id = "uno", .type = "wokwi-arduino-uno"}}};
  std::vector<wokwi::DiagramPin> pins;
  for (const char* pin : {"2", "3", "4", "A4", "A5", "GND.1", "5V"}) {
    pins.push_back({"uno", pin});
  }
  for (int number = 0; number < 5; ++number) {
    const wokwi::PartKind& kind = wokwi::part_kinds()[next(wokwi::part_kinds().size())];
    diagram.parts.push_back({.id = std::to_string(number), .type = kind.type});
    for (const std::string& pin :
         kind.is_breadboard() ? Texts{"1t.a", "1t.b", "tp.1"} : words(kind.pins)) {
      pins.push_back({diagram.parts.back().id, pin});
    }
  }
  while (!input.empty()) {
    diagram.connections.push_back({pins[next(pins.size())], pins[next(pins.size())]});
    diagram.wired_ids.insert(diagram.connections.back().first.part);
    diagram.wired_ids.insert(diagram.connections.back().second.part);
  }
  return diagram;
}

void diagram_json(std::string_view input) {
  const wokwi::Diagram diagram = input.starts_with('!')
                                     ? as_diagram(input.substr(1))
                                     : wokwi::parse_diagram(input, "diagram.json", {});
  const BoardDescription board = wokwi::describe_board(diagram);
  for (const wokwi::Connection& connection : diagram.connections) {
    const auto first = board.named_pins.find(connection.first.part + ":" + connection.first.pin);
    const auto second = board.named_pins.find(connection.second.part + ":" + connection.second.pin);
    require(first == board.named_pins.end() || second == board.named_pins.end() ||
                first->second == second->second || !board.warnings.empty(),
            "a wire joins its ends, or is left out with a warning");
  }
  make_parts(board);
}

Texts diagram_of_each_part() {
  Texts seeds;
  for (const auto& spec : catalogue()) {
    for (const WokwiAlias& alias : spec->wokwi) {
      std::string attributes;
      for (const auto& [setting, attribute] : alias.attributes) {
        attributes += fmt::format(R"({}"{}":"")", attributes.empty() ? "" : ",", attribute);
      }
      seeds.push_back(fmt::format(R"({{"parts":[{{"type":"wokwi-arduino-uno","id":"u"}},)"
                                  R"({{"type":"{}","id":"p","attrs":{{{}}}}}],"connections":[]}})",
                                  alias.type, attributes));
    }
  }
  return seeds;
}

void scenario_yaml(std::string_view input) {
  require(!wokwi::parse_steps(input, "test.yaml", {}).steps.empty(), "a scenario has a step");
  wokwi::looks_like_scenario(input);
}

void device_lua(std::string_view input) {
  require(read_device_spec(as_file(input), {.lua_bytes = 1 << 20, .lua_instructions = 10'000}) !=
              nullptr,
          "a device has a spec");
}

}  // namespace

Targets board_targets() {
  return {{"board", board_toml, 400, example_of_each_part},
          {"device", device_lua, 400},
          {"diagram", diagram_json, 600, diagram_of_each_part},
          {"scenario", scenario_yaml, 300},
          {"wokwi_toml", wokwi_toml, 150}};
}

}  // namespace avrhil::fuzz
