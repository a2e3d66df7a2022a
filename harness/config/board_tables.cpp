#include "harness/config/board_tables.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <utility>

#include "harness/bench/units.hpp"
#include "simulator/support/error.hpp"

namespace avrhil {
namespace {

using Kind = TomlValue::Kind;

constexpr double longest_ms = 3'600'000;

bool may_share(PinUse first, PinUse second) {
  const auto is_pair = [&](PinUse one, PinUse other) {
    return (first == one && second == other) || (first == other && second == one);
  };
  return first == PinUse::watch || second == PinUse::watch ||
         is_pair(PinUse::light, PinUse::contact) || is_pair(PinUse::ladder, PinUse::ladder) ||
         is_pair(PinUse::bus, PinUse::bus);
}

struct Claim {
  PinUse use;
  std::string part;  // "led.green"
  std::string origin;
};

// Who is on each net.
class Wiring {
 public:
  explicit Wiring(BoardDescription& board) : board_(board) {}

  BoardDescription& board() const { return board_; }

  void claim(const std::string& net, const Claim& claim) {
    for (const Claim& other : claims_[net]) {
      const std::string label = board_.pinout.label(net);
      if (other.part == claim.part && !may_share(claim.use, other.use)) {
        throw InputError(claim.origin, fmt::format("{} names pin {} twice", claim.part, label));
      }
      if (!may_share(claim.use, other.use)) {
        throw InputError(
            claim.origin,
            fmt::format("{} is on pin {}, and so is {} ({}); if both really are, give one of "
                        "them shared = true",
                        claim.part, label, other.part, other.origin));
      }
    }
    claims_[net].push_back(claim);
  }

  void offer(const std::string& net) { offered_.insert(net); }
  void require(const std::string& net, const std::string& origin) {
    required_.emplace_back(net, origin);
  }

  void check_required() const {
    for (const auto& [net, origin] : required_) {
      if (!offered_.contains(net)) {
        throw InputError(origin, fmt::format("no pin \"{}\"; the outputs of parts here are {}", net,
                                             list_choices({offered_.begin(), offered_.end()})));
      }
    }
  }

 private:
  BoardDescription& board_;
  std::map<std::string, std::vector<Claim>> claims_;
  std::set<std::string> offered_;
  std::vector<std::pair<std::string, std::string>> required_;
};

// The same net for "shift.q3" and "shift.Q3".
std::string part_net(const std::string& part, std::string terminal) {
  for (char& letter : terminal) {
    letter = letter >= 'a' && letter <= 'z' ? static_cast<char>(letter - 'a' + 'A') : letter;
  }
  return part + "." + terminal;
}

void check_name(const TomlValue& line, const Pinout& pinout) {
  if (line.key.empty()) {
    throw InputError(line.origin, "a part needs a name");
  }
  // TOML gives a key that was added at the end of the file to the last table.
  const bool is_top_key =
      line.key == "firmware" || line.key == "board" || line.key == "mcu" || line.key == "clock";
  if (is_top_key && line.kind == Kind::text && !pinout.find_pin(line.text)) {
    throw InputError(line.origin, "\"" + line.key + "\" belongs above the first [table]");
  }
}

// The long form of `green = "D10"`, with its keys checked.
TomlValue expand(const TomlValue& line, const BoardTable& table) {
  if (line.kind == Kind::table) {
    std::vector<std::string> keys = table.keys;
    keys.emplace_back("shared");
    line.allow_only(keys, table.name + "." + line.key);
    return line;
  }
  const bool is_pins = line.kind == Kind::list &&
                       std::find(table.keys.begin(), table.keys.end(), "pins") != table.keys.end();
  TomlValue expanded{.key = line.key, .origin = line.origin, .items = {line}};
  expanded.items.front().key = is_pins ? "pins" : table.keys.front();
  return expanded;
}

class TomlEntry final : public BoardEntry {
 public:
  TomlEntry(const TomlValue& line, const BoardTable& table, Wiring& wiring)
      : value_(expand(line, table)), part_(table.name + "." + line.key), wiring_(wiring) {}

  const std::string& name() const override { return value_.key; }
  const Pinout& pinout() const override { return wiring_.board().pinout; }
  bool has(const std::string& key) const override { return value_.find(key) != nullptr; }

  [[noreturn]] void refuse(const std::string& key, const std::string& cause) const override {
    throw InputError(has(key) ? value_.find(key)->origin : value_.origin, part_ + ": " + cause);
  }

  std::string pin(const std::string& key, PinUse use) override { return claim(required(key), use); }

  std::vector<std::string> pins(const std::string& key, std::size_t least, std::size_t most,
                                PinUse use) override {
    const TomlValue& list = required(key);
    if (list.kind != Kind::list || list.items.size() < least || list.items.size() > most) {
      list.refuse(least == most ? fmt::format("a list of {} pins", least)
                                : fmt::format("a list of {} to {} pins", least, most));
    }
    std::vector<std::string> nets;
    nets.reserve(list.items.size());
    for (const TomlValue& item : list.items) {
      nets.push_back(claim(item, use));
    }
    return nets;
  }

  std::string offer(const std::string& terminal) override {
    wiring_.offer(part_net(name(), terminal));
    return part_net(name(), terminal);
  }

  std::optional<bool> flag(const std::string& key) const override {
    return has(key) ? std::optional(required(key).as_flag()) : std::nullopt;
  }

  std::optional<double> number(const std::string& key, double least, double most) const override {
    return has(key) ? std::optional(required(key).as_number(least, most)) : std::nullopt;
  }

  std::optional<int> whole_number(const std::string& key, int least, int most) const override {
    return has(key) ? std::optional(required(key).as_whole_number(least, most)) : std::nullopt;
  }

  std::optional<double> milliseconds(const std::string& key) const override {
    if (!has(key) || required(key).is_number()) {
      return number(key, 0, longest_ms);
    }
    const TomlValue& value = required(key);
    if (value.kind != Kind::text) {
      value.refuse("a duration such as \"5ms\"");
    }
    try {
      return to_milliseconds(parse_duration(value.text));
    } catch (const InputError& error) {
      refuse(key, error.what());
    }
  }

  std::optional<std::string> text(const std::string& key) const override {
    return has(key) ? std::optional(required(key).as_text()) : std::nullopt;
  }

  std::optional<std::vector<std::string>> texts(const std::string& key) const override {
    if (!has(key)) {
      return std::nullopt;
    }
    std::vector<std::string> found;
    for (const TomlValue& item : required(key).as_list()) {
      found.push_back(item.as_text());
    }
    return found;
  }

  std::optional<std::string> choice(const std::string& key,
                                    const std::vector<std::string>& choices) const override {
    return has(key) ? std::optional(required(key).as_choice(choices)) : std::nullopt;
  }

  PartDescription& add(const std::string& type, std::map<std::string, std::string> nets) override {
    wiring_.board().parts.push_back({type, name(), std::move(nets), {}, value_.origin});
    return wiring_.board().parts.back();
  }

 private:
  const TomlValue& required(const std::string& key) const {
    if (!has(key)) {
      refuse(key, "the key \"" + key + "\" is missing");
    }
    return *value_.find(key);
  }

  std::string claim(const TomlValue& pin, PinUse use) {
    if (pin.kind != Kind::text && pin.kind != Kind::integer) {
      pin.refuse("the name of a pin: " + pinout().describe_pins());
    }
    std::optional<std::string> net = pinout().find_pin(pin.text);
    if (const std::size_t dot = pin.text.rfind('.'); !net && dot != std::string::npos) {
      net = part_net(pin.text.substr(0, dot), pin.text.substr(dot + 1));
      wiring_.require(*net, pin.origin);
    }
    if (!net) {
      throw InputError(pin.origin, fmt::format("no pin \"{}\"; this board has {}", pin.text,
                                               pinout().describe_pins()));
    }
    wiring_.claim(*net, {flag("shared").value_or(false) ? PinUse::watch : use, part_, pin.origin});
    return *net;
  }

  TomlValue value_;
  std::string part_;
  Wiring& wiring_;
};

}  // namespace

void read_part_tables(const TomlValue& document, const std::vector<BoardTable>& tables,
                      BoardDescription& board) {
  Wiring wiring(board);
  for (const TomlValue& section : document.items) {
    const auto table = std::find_if(tables.begin(), tables.end(), [&](const BoardTable& candidate) {
      return candidate.name == section.key;
    });
    if (table == tables.end()) {
      continue;
    }
    for (const TomlValue& line : section.as_table()) {
      check_name(line, board.pinout);
      TomlEntry entry(line, *table, wiring);
      table->read(entry);
    }
  }
  wiring.check_required();
  for (const BoardTable& table : tables) {
    if (table.finish != nullptr) {
      table.finish(board);
    }
  }
}

}  // namespace avrhil
