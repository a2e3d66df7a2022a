#include "harness/grade/wiring/board_draft.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "harness/config/wokwi/project.hpp"
#include "harness/support/ascii.hpp"
#include "simulator/parts/catalogue.hpp"
#include "simulator/support/error.hpp"
#include "simulator/support/text_file.hpp"

namespace avrhil {
namespace {

using document::Value;
using Kind = Value::Kind;

Value& member(Value& table, const std::string& key) {
  const auto found = std::ranges::find(table.items, key, &Value::key);
  return found != table.items.end() ? *found : table.items.emplace_back(Value{.key = key});
}

Value& table_in(Value& table, const std::string& key) {
  Value& found = member(table, key);
  found.kind = Kind::table;
  return found;
}

void set_number(Value& value, double number) {
  value.text = fmt::format("{:g}", number);
  value.kind = value.text.find('.') == std::string::npos ? Kind::integer : Kind::real;
}

void set_text(Value& value, const std::string& text) {
  value.kind = Kind::text;
  value.text = text;
}

// TOML reads every escape that JSON writes.
std::string in_quotes(const std::string& text) {
  return nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

std::string key_text(const std::string& key) {
  const bool is_bare = std::ranges::all_of(
      key, [](char letter) { return is_letter(letter) || is_digit(letter) || letter == '_'; });
  return is_bare && !key.empty() ? key : in_quotes(key);
}

std::string inline_text(const Value& value) {
  if (value.is_scalar()) {
    const bool lost_its_point =
        value.kind == Kind::real && value.text.find_first_of(".eEn") == std::string::npos;
    return value.kind == Kind::text ? in_quotes(value.text)
                                    : value.text + (lost_its_point ? ".0" : "");
  }
  std::string text;
  for (const Value& item : value.items) {
    text += (text.empty() ? "" : ", ") + (value.is_table() ? key_text(item.key) + " = " : "") +
            inline_text(item);
  }
  return value.is_table() ? "{ " + text + " }" : '[' + text + ']';
}

std::string line_of(const Value& value) {
  return key_text(value.key) + " = " + inline_text(value) + '\n';
}

// `green = "D10"` becomes `green = { pin = "D10" }`.
void spell_out(Value& entry, const std::vector<PinSpec>& pins) {
  if (!entry.is_table() && !pins.empty()) {
    Value given = entry;
    const bool has_list = std::ranges::count(pins, "pins", &PinSpec::key) > 0;
    given.key = entry.is_list() && has_list ? "pins" : pins.front().key;
    entry = {.kind = Kind::table, .key = entry.key, .items = {given}};
  }
}

}  // namespace

BoardDraft::BoardDraft(const BoardFile& board, const Limits& limits) {
  if (wokwi::is_board_file(board.path)) {
    throw InputError(board.path.string(),
                     "--find-wiring starts from a board.toml, and cannot rewire a diagram");
  }
  document_ = document::parse_toml(read_text_file(board.path, limits), board.path.string(), limits);
  drop("firmware");
  // The new file lies in another folder.
  const auto anchor = [&](Value& path) {
    if (path.kind == Kind::text) {
      path.text = std::filesystem::absolute(board.path.parent_path() / path.as_path()).string();
    }
  };
  if (document_.find("bootloader") != nullptr) {
    anchor(member(document_, "bootloader"));
  }
  // A resistor has no pin to find, but follows the part that it shares one with.
  std::vector<PartDescription> parts = board.description.parts;
  std::stable_partition(parts.begin(), parts.end(),
                        [](const auto& part) { return part.type != "resistor"; });
  for (const PartDescription& part : parts) {
    const Value* table = document_.find(part.type);
    if (table != nullptr && table->find(part.name) != nullptr) {
      add_sockets(part, board.description.pinout);
      if (part.type == "device") {
        anchor(member(member(member(document_, part.type), part.name), "script"));
      }
    }
  }
}

void BoardDraft::add_sockets(const PartDescription& part, const Pinout& pinout) {
  const std::vector<PinSpec> pins = spec_of(part).pins_of(part);
  Value& entry = member(member(document_, part.type), part.name);
  if (!entry.is_table() && entry.kind != Kind::list && !pinout.find_pin(entry.text)) {
    return;
  }
  spell_out(entry, pins);
  std::vector<std::string> seen;
  for (const PinSpec& pin : pins) {
    const Value* given = entry.find(pin.key);
    if (given == nullptr || pin.use == PinUse::watch || std::ranges::count(seen, pin.key) > 0) {
      continue;
    }
    seen.push_back(pin.key);
    const std::vector<Value> names = given->is_list() ? given->items : std::vector{*given};
    for (std::size_t position = 0; position < names.size(); ++position) {
      const std::optional<std::string> net = pinout.find_pin(names[position].text);
      if (net &&
          (part.type != "resistor" || std::ranges::count(sockets_, *net, &Socket::net) > 0)) {
        const PinRole role =
            part.type == "button" && entry.find("volts") != nullptr ? PinRole::samples : pin.role;
        sockets_.push_back({part.type, part.name, pin.key, position, role, *net,
                            pin.terminals.empty() ? pin.key : pin.terminals.at(position)});
      }
    }
  }
}

std::string BoardDraft::get(const Socket& socket, const std::string& key) const {
  const Value* value = document_.find(socket.type)->find(socket.part)->find(key);
  return value == nullptr ? "" : lower_case(value->text);
}

void BoardDraft::set(const Socket& socket, const std::string& key, const std::string& text) {
  set_text(member(member(member(document_, socket.type), socket.part), key), text);
}

void BoardDraft::move(const Socket& socket, const std::string& label) {
  Value& given = member(member(member(document_, socket.type), socket.part), socket.key);
  set_text(given.is_list() ? given.items.at(socket.position) : given, label);
}

Socket BoardDraft::add_button(const std::string& name, const std::string& label) {
  table_in(table_in(document_, "button"), name);
  Socket socket{"button", name, "pin"};
  move(socket, label);
  return socket;
}

void BoardDraft::add_knob(const std::string& name, const std::string& label) {
  Value& knob = table_in(table_in(document_, "potentiometer"), name);
  set_text(member(knob, "pin"), label);
  set_number(member(knob, "position"), 0.5);
}

void BoardDraft::add_socket(const std::string& type, const std::string& name) {
  table_in(table_in(document_, type), name);
  // Sockets with the same guess would move together, so each has one that is no pin.
  sockets_.push_back({type, name, "pin", 0, type == "button" ? PinRole::reads : PinRole::drives,
                      type + '.' + name, "pin"});
}

void BoardDraft::remove(const Socket& socket) {
  std::erase_if(member(document_, socket.type).items,
                [&](const Value& entry) { return entry.key == socket.part; });
  std::erase_if(sockets_, [&](const Socket& other) {
    return other.type == socket.type && other.part == socket.part;
  });
}

void BoardDraft::put_buttons_on_ladder(const std::string& net, bool rests_high) {
  for (Socket& socket : sockets_) {
    if (socket.type == "button") {
      socket.role = PinRole::samples;
      socket.net = net;
      set(socket, "pin", net);
      set(socket, "active", rests_high ? "low" : "high");
      set(socket, "pull", "none");
    }
  }
}

void BoardDraft::set_volts(const Socket& socket, Volts volts) {
  set_number(member(member(member(document_, socket.type), socket.part), "volts"), volts);
}

void BoardDraft::watch_glow(const Socket& led, const std::string& label) {
  set_text(member(table_in(document_, "pin"), "glow_" + led.part), label);
}

void BoardDraft::add_resistor(const std::string& name, const std::string& from,
                              const std::string& to, const std::string& ohms) {
  Value& resistor = table_in(table_in(document_, "resistor"), name);
  member(resistor, "pins") = {
      .kind = Kind::list,
      .key = "pins",
      .items = {{.kind = Kind::text, .text = from}, {.kind = Kind::text, .text = to}}};
  set_text(member(resistor, "ohms"), ohms);
}

void BoardDraft::change_board(const Pinout& from, const Pinout& to) {
  drop("mcu");
  set_text(member(document_, "board"), to.board);
  for (Socket& socket : sockets_) {
    const std::string label = from.label(socket.net);
    move(socket, label);
    socket.net = to.find_pin(label).value_or(socket.net);
  }
}

void BoardDraft::set_param(const std::string& name, double number) {
  set_number(member(table_in(document_, "params"), name), number);
}

void BoardDraft::set_param_to_true(const std::string& name) {
  member(table_in(document_, "params"), name) = {.kind = Kind::flag, .key = name, .text = "true"};
}

bool BoardDraft::has_param(const std::string& name) const {
  const Value* params = document_.find("params");
  return params != nullptr && params->find(name) != nullptr;
}

void BoardDraft::drop(const std::string& key) {
  std::erase_if(document_.items, [&](const Value& item) { return item.key == key; });
}

std::string BoardDraft::text() const {
  std::string keys;
  std::string tables;
  for (const Value& item : document_.items) {
    if (!item.is_table()) {
      keys += line_of(item);
      continue;
    }
    tables += "\n[" + key_text(item.key) + "]\n";
    for (const Value& entry : item.items) {
      tables += line_of(entry);
    }
  }
  return keys + tables;
}

}  // namespace avrhil
