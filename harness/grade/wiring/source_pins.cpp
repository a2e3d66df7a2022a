#include "harness/grade/wiring/source_pins.hpp"

#include <re2/re2.h>

#include <algorithm>

#include "harness/compile/tokens.hpp"
#include "harness/config/wokwi/diagram.hpp"
#include "harness/config/wokwi/wiring.hpp"
#include "harness/grade/wiring_table.hpp"
#include "simulator/support/error.hpp"

namespace avrhil {
namespace {

using Words = std::vector<std::string>;

constexpr int deepest_alias = 4;
constexpr std::size_t longest_list = 32;

// Reads as empty text beyond its end.
class Tokens {
 public:
  explicit Tokens(std::string_view code) : tokens_(split_into_tokens(code)) {}

  std::size_t size() const { return tokens_.size(); }
  bool is_name(std::size_t index) const { return tokens_[index].is_name(); }
  std::string_view operator[](std::size_t index) const {
    return index < size() ? tokens_[index].text : "";
  }
  // The place after the first `text` that is near `index`.
  std::size_t after(std::string_view text, std::size_t index) const {
    const std::size_t end = std::min(index + longest_list, size());
    for (; index < end; ++index) {
      if (tokens_[index].text == text) {
        return index + 1;
      }
    }
    return size();
  }

 private:
  std::vector<Token> tokens_;
};

class PinReader {
 public:
  PinReader(const Pinout& pinout, SourcePins& pins) : pinout_(pinout), pins_(pins) {}

  void note_values(const std::string& code) {
    static const RE2 macro(R"((?m)^\s*#\s*define\s+(\w+)[ \t]+\(?(\w+)\)?[ \t]*(?:/[/*]|\r?$))",
                           RE2::Latin1);
    re2::StringPiece rest(code);
    for (std::string name, value; RE2::FindAndConsume(&rest, macro, &name, &value);) {
      assign(name, {value});
    }
    const Tokens tokens(code);
    for (std::size_t index = 0; index < tokens.size(); ++index) {
      if (tokens.is_name(index)) {
        note_value(tokens, index);
      }
    }
  }

  void note_calls(const std::string& code) {
    const Tokens tokens(code);
    for (std::size_t index = 0; index < tokens.size(); ++index) {
      const std::string_view call = tokens[index];
      if (call == "LiquidCrystal") {
        note_lcd(tokens, index + (tokens[index + 1] == "(" ? 1 : 2));
      }
      if (tokens[index + 1] != "(") {
        continue;
      }
      const bool is_element = tokens[index + 3] == "[";
      const std::size_t end = is_element ? tokens.after("]", index + 3) : index + 3;
      const std::string_view second = tokens[end + 1];
      const bool is_high = second == "HIGH" || second == "1" || second == "true";
      std::set<std::string>* uses = call == "digitalRead" ? &pins_.read
                                    : call == "tone"      ? &pins_.sounded
                                    : call == "pinMode" && second.starts_with("INPUT")
                                        ? &pins_.declared
                                    : call == "digitalWrite" && !is_high ? &pins_.switched
                                                                         : nullptr;
      if (uses != nullptr && (tokens[end] == "," || tokens[end] == ")")) {
        const Words nets = nets_of(std::string(tokens[index + 2]));
        const std::string place(is_element && end == index + 6 ? tokens[index + 4] : "");
        if (std::size_t number = 0;
            RE2::FullMatch(place, R"((\d+))", &number) && number < nets.size()) {
          uses->insert(nets[number]);
        } else {
          uses->insert(nets.begin(), nets.end());
        }
      }
    }
  }

  void note_lists() {
    for (const auto& [name, values] : values_) {
      const Words nets = nets_of(name);
      if (nets.size() > 1 && std::set(nets.begin(), nets.end()).size() == nets.size()) {
        pins_.lists.push_back(nets);
      }
    }
  }

 private:
  void note_lcd(const Tokens& tokens, std::size_t place) {
    for (std::string_view before = "("; tokens[place] == before; before = ",", place += 2) {
      const Words nets = nets_of(std::string(tokens[place + 1]));
      pins_.displayed.insert(nets.begin(), nets.end());
    }
  }

  // A name that is given two values has none.
  void assign(const std::string& name, const Words& values) {
    if (const auto [known, is_new] = values_.emplace(name, values); known->second != values) {
      known->second.clear();
    }
  }

  void note_value(const Tokens& tokens, std::size_t index) {
    const std::string name(tokens[index]);
    const std::string_view next = tokens[index + 1];
    const std::string_view then = tokens[index + 2];
    const auto is_step = [](std::string_view first, std::string_view second) {
      return (first == "+" || first == "-") && (second == first || second == "=");
    };
    if (is_step(next, then) ||
        (index > 1 && is_step(tokens[index - 2], tokens[index - 1]) && tokens[index - 1] != "=")) {
      assign(name, {});
    } else if (next == "=" && then != "=") {
      const std::string_view end = tokens[index + 3];
      assign(name, end == ";" || end == "," || end == "}" ? Words{std::string(then)} : Words());
    } else if (next == "[") {
      std::size_t place = tokens.after("]", index);
      place += tokens[place] == "=" ? 1 : 0;
      Words items;
      for (std::string_view before = "{";
           tokens[place] == before && tokens[place + 1] != "}" && items.size() <= longest_list;
           before = ",", place += 2) {
        items.emplace_back(tokens[place + 1]);
      }
      if (!items.empty() && (tokens[place] == "}" || tokens[place + 1] == "}")) {
        assign(name, items);
      }
    }
  }

  // Empty unless all that the word stands for are pins.
  Words nets_of(const std::string& word, int depth = 0) const {
    if (const auto known = values_.find(word); known != values_.end() && depth < deepest_alias) {
      Words nets;
      for (const std::string& value : known->second) {
        const Words own =
            depth > 0 && known->second.size() > 1 ? Words() : nets_of(value, depth + 1);
        if (own.size() != 1) {
          return {};
        }
        nets.push_back(own.front());
      }
      return nets;
    }
    const std::optional<std::string> net =
        net_of_number(word == "LED_BUILTIN" ? "13" : word, pinout_);
    return net ? Words{*net} : Words();
  }

  const Pinout& pinout_;
  SourcePins& pins_;
  std::map<std::string, Words> values_;
};

// Only parts that lie between a pin and a rail.
void note_drawn_parts(const BoardDescription& board, SourcePins& pins) {
  for (const PartDescription& part : board.parts) {
    for (const auto& [terminal, net] : part.nets) {
      const auto other = std::ranges::find_if(
          part.nets, [](const auto& wire) { return wire.second == "GND" || wire.second == "VCC"; });
      if (other == part.nets.end() || other->second == net) {
        continue;
      }
      const bool is_to_ground = other->second == "GND";
      const std::string rail = pull_on(board, net);
      if (part.type == "button") {
        pins.drawn_buttons[net] = {is_to_ground ? "low" : "high",
                                   rail.empty() || rail == other->second ? "none"
                                   : is_to_ground                        ? "up"
                                                                         : "down"};
      } else if (part.type == "led") {
        pins.drawn_leds[net] = {is_to_ground ? "high" : "low", "none"};
      }
    }
  }
}

}  // namespace

std::optional<std::string> net_of_number(const std::string& number, const Pinout& pinout) {
  static const RE2 form(R"([AD]?\d+)");
  if (!RE2::FullMatch(number, form)) {
    return std::nullopt;
  }
  // An Uno's analog pins go on from its last digital one.
  constexpr int first_analog = 14;
  if (int value = 0; RE2::FullMatch(number, R"((\d+))", &value) && value >= first_analog &&
                     !pinout.find_pin(std::to_string(first_analog))) {
    return pinout.find_pin('A' + std::to_string(value - first_analog));
  }
  return pinout.find_pin(number);
}

SourcePins read_source_pins(const SourceTree& source, const Pinout& pinout, const Limits& limits) {
  SourcePins pins;
  PinReader reader(pinout, pins);
  for (const auto read : {&PinReader::note_values, &PinReader::note_calls}) {
    for (const auto& [file, code] : source.files) {
      if (is_compiled(kind_of(file)) || kind_of(file) == FileKind::header) {
        (reader.*read)(code);
      }
    }
  }
  reader.note_lists();
  for (const auto& [file, text] : source.files) {
    if (std::filesystem::path(file).filename() != "diagram.json") {
      continue;
    }
    try {
      wokwi::Diagram diagram = wokwi::parse_diagram(text, file, limits);
      // A custom chip is a script, and the grader runs none of a student's.
      std::erase_if(diagram.parts,
                    [](const wokwi::DiagramPart& part) { return part.type.starts_with("chip-"); });
      const BoardDescription drawn = wokwi::describe_board(diagram, limits);
      if (drawn.pinout.mcu == pinout.mcu) {
        note_drawn_parts(drawn, pins);
      }
    } catch (const InputError&) {
      // It is the program that is graded, so a diagram that cannot be read only decides nothing.
    }
  }
  return pins;
}

}  // namespace avrhil
