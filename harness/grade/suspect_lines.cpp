#include "harness/grade/suspect_lines.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "harness/compile/statements.hpp"
#include "harness/grade/wiring/source_names.hpp"
#include "harness/support/escape.hpp"
#include "simulator/parts/catalogue.hpp"

namespace avrhil {
namespace {

constexpr std::size_t most_suspects = 5;

// An empty word stands for any.
bool reads_as(const std::vector<Token>& tokens, std::size_t index,
              std::initializer_list<std::string_view> words) {
  return index + words.size() <= tokens.size() &&
         std::ranges::all_of(words, [&](std::string_view word) {
           const std::string_view text = tokens[index++].text;
           return word.empty() || word == text;
         });
}

// What the program uses as a count of laps or of elements, and its constants that have names.
std::set<std::string_view> counts_in(const std::vector<Token>& tokens) {
  std::set<std::string_view> counts;
  for (std::size_t index = 0; index < tokens.size(); ++index) {
    if (reads_as(tokens, index, {"0", ";", "", "<", "", ";"})) {
      counts.insert(tokens[index + 4].text);
    } else if (reads_as(tokens, index, {"[", "", "]", "=", "{"})) {
      counts.insert(tokens[index + 1].text);
    } else if (reads_as(tokens, index, {"const", "", "", "="})) {
      counts.insert(tokens[index + 2].text);
    }
  }
  return counts;
}

struct TokenizedFile {
  std::vector<Token> tokens;
  Statements statements{tokens};
  std::set<std::string_view> counts = counts_in(tokens);
};

// One in brackets of its own, as in `while ((key = read()) != 0)`, is meant.
bool has_bare_assignment(const TokenizedFile& file, std::size_t opening, std::size_t end) {
  const std::vector<Token>& tokens = file.tokens;
  for (std::size_t index = opening + 1; index + 1 < end; ++index) {
    if (tokens[index].text == "(") {
      index = file.statements.closing_bracket(index);
    } else if (tokens[index].text == "=" && tokens[index + 1].text != "=" &&
               (tokens[index - 1].is_name() || tokens[index - 1].text == "]") &&
               !tokens[index - 2].is_name()) {
      return true;
    }
  }
  return false;
}

std::string slip_at(const TokenizedFile& file, std::size_t index) {
  const std::vector<Token>& tokens = file.tokens;
  const std::string_view word = tokens[index].text;
  if ((word != "if" && word != "while") || tokens[index + 1].text != "(") {
    return "";
  }
  const std::size_t end = file.statements.closing_bracket(index + 1);
  if (has_bare_assignment(file, index + 1, end)) {
    return "A single = in a condition stores a value. To compare, write ==.";
  }
  if (word == "if" && end + 1 < tokens.size() && tokens[end + 1].text == ";") {
    return "The semicolon ends this if, so what follows runs whatever the condition is.";
  }
  return "";
}

std::string extra_lap_at(const TokenizedFile& file, std::size_t index) {
  if (!reads_as(file.tokens, index, {"=", "0", ";", "", "<", "=", "", ";"}) ||
      !file.counts.contains(file.tokens[index + 6].text)) {
    return "";
  }
  return fmt::format(
      "This loop starts at 0 and tests with <=, so it runs {0} + 1 times. With < it would run {0} "
      "times.",
      printable_line(file.tokens[index + 6].text));
}

void add_misplaced_pins(const SourceTree& source, const BoardDescription& board,
                        std::vector<QuotedLine>& lines) {
  const SourceNames names = read_source_names(source, board.pinout, {});
  for (const PartDescription& part : board.parts) {
    const Stem stem = stem_of(part.name);
    const auto is_namesake = [&](const PartDescription& other) {
      return other.type == part.type && stem_of(other.name) == stem;
    };
    const auto wire = std::ranges::find_if(part.nets, [&](const auto& each) {
      return board.pinout.find_pin(each.second).has_value();
    });
    if ((part.type != "led" && part.type != "button") ||
        std::ranges::count_if(board.parts, is_namesake) > 1 || wire == part.nets.end()) {
      continue;
    }
    const auto is_its = [&](const PinDeclaration& pin) {
      const bool is_input =
          names.pins.read.contains(pin.net) || names.pins.declared.contains(pin.net);
      return stem_of(pin.name) == stem && is_input == (part.type == "button");
    };
    const auto found = std::ranges::find_if(names.declarations, is_its);
    if (std::ranges::count_if(names.declarations, is_its) == 1 && found->net != wire->second) {
      lines.push_back(quote_line(source, found->file, found->line));
      lines.back().remark =
          fmt::format("It puts {} on {}, but the board has {} \"{}\" on {}.", found->name,
                      board.pinout.label(found->net), spec_of(part).noun, part.name,
                      board.pinout.label(wire->second));
    }
  }
}

}  // namespace

std::vector<QuotedLine> suspect_lines(const SourceTree& source, const BoardDescription* board) {
  std::vector<QuotedLine> lines;
  if (board != nullptr) {
    add_misplaced_pins(source, *board, lines);
  }
  for (const auto suspicion_at : {slip_at, extra_lap_at}) {
    for (const auto& [file, code] : source.files) {
      const TokenizedFile tokenized{is_compiled(kind_of(file)) ? split_into_tokens(code)
                                                               : std::vector<Token>{}};
      const std::vector<Token>& tokens = tokenized.tokens;
      for (std::size_t index = 0; index + 1 < tokens.size() && lines.size() < most_suspects;
           ++index) {
        if (std::string remark = suspicion_at(tokenized, index); !remark.empty()) {
          lines.push_back(quote_line(source, file, tokens[index].line));
          lines.back().remark = std::move(remark);
        }
      }
    }
  }
  return lines;
}

}  // namespace avrhil
