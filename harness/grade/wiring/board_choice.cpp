#include "harness/grade/wiring/board_choice.hpp"

#include <re2/re2.h>

#include <algorithm>
#include <set>
#include <string>

#include "harness/compile/tokens.hpp"
#include "harness/grade/wiring/source_names.hpp"

namespace avrhil {
namespace {

using Labels = std::set<std::string>;

// Of an Uno.
constexpr int first_analog = 14;
constexpr int analog_pins = 6;

// The pins that a source spells out, as a board with all of them labels them.
struct PinNeeds {
  Labels all;
  Labels digital;
  Labels interrupting;
};

PinNeeds needs_of(const SourceTree& source, const Pinout& largest, const Limits& limits) {
  const SourceNames names = read_source_names(source, largest, limits);
  PinNeeds needs;
  for (const auto* nets : {&names.pins.read, &names.pins.switched, &names.pins.set_up}) {
    for (const std::string& net : *nets) {
      needs.digital.insert(largest.label(net));
    }
  }
  needs.all = needs.digital;
  for (const PinDeclaration& declaration : names.declarations) {
    needs.all.insert(largest.label(declaration.net));
  }
  // One pin may be set up as A0 and then be used as 14.
  for (int channel = 0; channel < analog_pins; ++channel) {
    const std::string number = 'D' + std::to_string(first_analog + channel);
    const std::string name = 'A' + std::to_string(channel);
    const auto is_set_up = [&](const std::string& label) {
      return names.pins.set_up.contains(largest.find_pin(label).value_or(""));
    };
    if (is_set_up(name) != is_set_up(number)) {
      needs.all.erase(is_set_up(name) ? number : name);
      needs.digital.erase(is_set_up(name) ? number : name);
    }
  }
  for (const std::string& net : names.pins.interrupting) {
    needs.interrupting.insert(largest.label(net));
  }
  return needs;
}

std::optional<std::string> net_of_label(const std::string& label, const Pinout& board) {
  return net_of_number(label.substr(label.starts_with('D') ? 1 : 0), board);
}

// On an Uno, 14 and A0 are one pin, so it lacks one of those too.
std::size_t count_lacking(const Labels& labels, const Pinout& board) {
  std::set<std::string> nets;
  for (const std::string& label : labels) {
    if (const std::optional<std::string> net = net_of_label(label, board)) {
      nets.insert(*net);
    }
  }
  return labels.size() - nets.size();
}

// All of the text, and apart from that the code that is surely compiled.
struct Wording {
  explicit Wording(const SourceTree& source) {
    for (const auto& [file, content] : source.files) {
      if (is_text(kind_of(file))) {
        text += content + '\n';
      }
      if (is_compiled(kind_of(file))) {
        for (const Token& token : split_into_tokens(content)) {
          code += token.guarded || token.text.starts_with('"') ? "" : std::string(token.text) + ' ';
        }
      }
    }
  }

  std::string text;
  std::string code;
};

bool has(const std::string& text, const char* pattern) {
  return RE2::PartialMatch(text, RE2(pattern, RE2::Latin1));
}

// A Leonardo and a Mega both have them, and an Uno does not.
bool uses_further_registers(const Wording& wording) {
  return has(wording.code, R"(\b((PORT|DDR)[EF]|TCCR[34][AB]) )");
}

bool is_for_leonardo(const Wording& wording, const PinNeeds& needs, bool lacks_pin) {
  const auto uses = [&](const Labels& labels) {
    return std::ranges::find_first_of(needs.all, labels) != needs.all.end();
  };
  const bool is_named =
      has(wording.text,
          R"((?i)(arduino|board)\W+leonardo|(arduino|pro)[ _-]?micro\b|32u4\b|littlebits)");
  const bool names_other = has(wording.text, R"((?i)\b(uno|nano|mega)\b|atmega328)");
  const bool has_own_words =
      (uses_further_registers(wording) ||
       has(wording.code, R"(\b([RT]XLED[01]|(Keyboard|Mouse) \. begin) )")) &&
      !has(wording.text, R"((?i)\b(class|struct|PS2\w+) +(Keyboard|Mouse)\b)");
  const bool has_own_interrupts =
      needs.interrupting.size() > 2 &&
      std::ranges::includes(Labels{"D0", "D1", "D2", "D3", "D7"}, needs.interrupting);
  // A Pro Micro has these in place of 11 to 13.
  const bool has_own_pins =
      lacks_pin && uses({"D14", "D15", "D16"}) && !uses({"D11", "D12", "D13"});
  // Any other sketch does the same on an Uno.
  const bool depends_on_board =
      lacks_pin || uses({"D0", "D1"}) ||
      has(wording.code, R"(\b(attachInterrupt|ISR|Serial1|PORT[B-D]|(TC|O)CR\w+) )");
  // What would not even compile for an Uno outweighs a mention of one.
  return has_own_words ||
         (!names_other && ((is_named && depends_on_board) || has_own_interrupts || has_own_pins));
}

}  // namespace

std::optional<Pinout> other_board_for(const SourceTree& source, const Pinout& usual,
                                      const Limits& limits) {
  const Pinout nano = board_pinout("nano");
  const Pinout leonardo = board_pinout("leonardo");
  const Pinout mega = board_pinout("mega");
  if (usual.board.empty() || usual.mcu != nano.mcu) {
    return std::nullopt;
  }
  const Wording wording(source);
  if (has(wording.code, R"(\b((PORT|DDR)[GHJKL]|TCCR5[AB]) )") ||
      (uses_further_registers(wording) && has(wording.text, R"((?i)\bmega\b|mega2560)"))) {
    return mega;
  }
  const PinNeeds needs = needs_of(source, mega, limits);
  const std::size_t lacking = count_lacking(needs.all, usual);
  if (count_lacking(needs.all, leonardo) == 0 && is_for_leonardo(wording, needs, lacking > 0)) {
    return leonardo;
  }
  // A Nano's A6 and A7 are only analog inputs.
  if (lacking > 0 && count_lacking(needs.all, nano) == 0 &&
      count_lacking(needs.digital, usual) == 0) {
    return nano;
  }
  // One such pin alone is more likely a slip.
  return lacking > 1 ? std::optional(mega) : std::nullopt;
}

}  // namespace avrhil
