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
        note_lines(tokens, index + (tokens[index + 1] == "(" ? 1 : 2), longest_list);
      } else if (call == "shiftOut") {
        note_lines(tokens, index + 1, 2);
      }
      if (tokens[index + 1] != "(") {
        continue;
      }
      const bool is_element = tokens[index + 3] == "[";
      const std::size_t end = is_element ? tokens.after("]", index + 3) : index + 3;
      const std::string name(tokens[index + 2]);
      Words nets = tokens[end] == "," || tokens[end] == ")" ? nets_of(name) : Words();
      const std::string place(is_element && end == index + 6 ? tokens[index + 4] : "");
      if (std::size_t number = 0;
          RE2::FullMatch(place, R"((\d+))", &number) && number < nets.size()) {
        nets = {nets[number]};
      }
      if (call == "randomSeed" || call == "srand" || call == "srandom") {
        pins_.has_untraced_seed = pins_.has_untraced_seed ||
                                  (name != "analogRead" && name != "millis" && name != "micros");
      } else if (call == "analogRead") {
        note_sampling(nets, is_for_chance(tokens, index));
      } else {
        note_call(call, name, nets, tokens[end + 1]);
      }
    }
  }

  void note_libraries(const std::string& code, const SourceTree& source) {
    static const RE2 without_inputs(
        R"((?i)(arduino|eeprom|wire|servo|tone|pitches|liquidcrystal\w*|math|time|std\w+|string)\.h)"
        R"(|(avr|util)/.*)");
    static const RE2 i2c_display(R"((?i).*(i2c|ssd1306|rgb_lcd|pcf8574).*)");
    static const RE2 bus(R"(\bWire\.begin\b)", RE2::Latin1);
    static const RE2 typing(R"(\bSerial\.(read|parse))", RE2::Latin1);
    has_unknown_ = has_unknown_ || RE2::PartialMatch(code, typing);
    has_bus_ = has_bus_ || RE2::PartialMatch(code, bus);
    for (const std::string_view included : included_names(code)) {
      const std::string name(included);
      const bool is_own = std::ranges::any_of(
          source.files, [&](const auto& file) { return file.first.ends_with(name); });
      has_unknown_ = has_unknown_ || !(is_own || RE2::FullMatch(name, without_inputs));
      has_bus_ = has_bus_ || RE2::FullMatch(name, i2c_display);
    }
  }

  void conclude() {
    note_lists();
    const auto is_read = [&](const std::string& net) { return pins_.read.contains(net); };
    std::erase_if(pins_.resetting, is_read);
    std::erase_if(pins_.seeding, [&](const std::string& net) {
      return samples_unknown_ || pins_.sampled.contains(net);
    });
    for (const char* line : {"sda", "scl"}) {
      const std::optional<std::string> net = pinout_.bus_pin(line);
      if (has_bus_ && net && !is_read(*net) && !pins_.set_up.contains(*net)) {
        pins_.displayed.insert(*net);
      }
    }
    // The serial port may hide what is on its pins.
    pins_.are_all_known = !has_unknown_ && !pins_.set_up.empty() &&
                          std::ranges::none_of(pins_.set_up, [&](const std::string& net) {
                            return pinout_.label(net) == "D0" || pinout_.label(net) == "D1";
                          });
  }

 private:
  void note_call(std::string_view call, const std::string& name, const Words& nets,
                 std::string_view second) {
    static const RE2 reset("(?i)reset|(^|_|pin)rst|restart|reinici");
    static const RE2 other_part("(?i)led|lamp|light|lcd|tft");
    const auto add_to = [&](std::set<std::string>& uses, bool applies) {
      if (applies) {
        uses.insert(nets.begin(), nets.end());
      }
    };
    const bool is_high = second == "HIGH" || second == "1" || second == "true";
    const bool switches = call == "digitalWrite" && !is_high;
    add_to(pins_.read, call == "digitalRead" || call == "digitalPinToInterrupt");
    add_to(pins_.interrupting, call == "digitalPinToInterrupt");
    add_to(pins_.sounded, call == "tone");
    add_to(pins_.set_up, call == "pinMode");
    add_to(pins_.declared, call == "pinMode" && second.starts_with("INPUT"));
    add_to(pins_.switched, switches);
    add_to(pins_.resetting,
           switches && RE2::PartialMatch(name, reset) && !RE2::PartialMatch(name, other_part));
    has_unknown_ = has_unknown_ || (call == "pinMode" && nets.empty());
  }

  // The statement so far has a word such as randomSeed or srand.
  static bool is_for_chance(const Tokens& tokens, std::size_t index) {
    static const RE2 chance("(?i)seed|rand");
    for (; index > 0 && tokens[index] != ";" && tokens[index] != "{" && tokens[index] != "}";
         --index) {
      if (RE2::PartialMatch(std::string(tokens[index]), chance)) {
        return true;
      }
    }
    return false;
  }

  void note_sampling(const Words& nets, bool is_for_chance) {
    samples_unknown_ = samples_unknown_ || (nets.empty() && !is_for_chance);
    for (const std::string& net : nets) {
      // To analogRead, 0 is A0.
      const std::string channel = 'A' + pinout_.label(net).substr(1);
      (is_for_chance ? pins_.seeding : pins_.sampled)
          .insert(pinout_.find_pin(channel).value_or(net));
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

  // The first arguments of a call, which are the lines of a display.
  void note_lines(const Tokens& tokens, std::size_t place, std::size_t most) {
    for (std::string_view before = "("; tokens[place] == before && most-- > 0;
         before = ",", place += 2) {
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
  bool samples_unknown_ = false;
  bool has_unknown_ = false;
  bool has_bus_ = false;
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
  // The analog pins go on from the last digital one.
  const auto first_analog = std::ranges::count_if(
      pinout.headers, [](const auto& header) { return header.first.starts_with('D'); });
  if (int value = 0;
      RE2::FullMatch(number, R"((\d+))", &value) && first_analog > 0 && value >= first_analog) {
    return pinout.find_pin('A' + std::to_string(value - first_analog));
  }
  return pinout.find_pin(number);
}

SourcePins read_source_pins(const SourceTree& source, const Pinout& pinout, const Limits& limits) {
  SourcePins pins;
  PinReader reader(pinout, pins);
  std::vector<const std::string*> codes;
  for (const auto& [file, code] : source.files) {
    if (is_compiled(kind_of(file)) || kind_of(file) == FileKind::header) {
      reader.note_values(*codes.emplace_back(&code));
    }
  }
  for (const std::string* code : codes) {
    reader.note_calls(*code);
    reader.note_libraries(*code, source);
  }
  reader.conclude();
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
