#include "harness/mutate/mutations.hpp"

#include <fmt/core.h>
#include <re2/re2.h>

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "harness/compile/tokens.hpp"
#include "harness/support/ascii.hpp"

namespace avrhil {
namespace {

using Words = std::set<std::string_view>;

// Up to here a number is a count, an index or a pin, and is wrong by one. Beyond, it is a time or a
// level, of which one more or less cannot be seen.
constexpr unsigned long largest_count = 20;

const std::multimap<std::string_view, std::string_view> swaps{{"<", "<="},
                                                              {"<=", "<"},
                                                              {">", ">="},
                                                              {">=", ">"},
                                                              {"==", "!="},
                                                              {"==", ">="},
                                                              {"!=", "=="},
                                                              {"!=", "<"},
                                                              {"&&", "||"},
                                                              {"||", "&&"},
                                                              {"+", "-"},
                                                              {"-", "+"},
                                                              {"+=", "-="},
                                                              {"-=", "+="},
                                                              {"++", "--"},
                                                              {"--", "++"},
                                                              {"|=", "="},
                                                              {"HIGH", "LOW"},
                                                              {"LOW", "HIGH"},
                                                              {"true", "false"},
                                                              {"false", "true"},
                                                              {"OUTPUT", "INPUT"},
                                                              {"RISING", "FALLING"},
                                                              {"INPUT_PULLUP", "INPUT"},
                                                              {"FALLING", "RISING"},
                                                              {"A0", "A1"},
                                                              {"A1", "A2"},
                                                              {"A2", "A3"},
                                                              {"A3", "A2"},
                                                              {"A4", "A3"},
                                                              {"A5", "A3"}};

// The scanner gives an operator letter by letter, and a fraction in three pieces.
std::vector<Token> whole_tokens(std::string_view code) {
  static const Words operators{"<=", ">=", "==", "!=", "&&", "||", "++", "--", "+=",  "-=", "|=",
                               "&=", "^=", "*=", "/=", "%=", "<<", ">>", "->", "<<=", ">>="};
  std::vector<Token> tokens;
  for (const Token& token : split_into_tokens(code)) {
    std::string_view* last = tokens.empty() ? nullptr : &tokens.back().text;
    if (last != nullptr && last->data() + last->size() == token.text.data()) {
      const std::string_view joined(last->data(), last->size() + token.text.size());
      if (operators.contains(joined) ||
          (is_digit(joined[0]) && (token.text == "." || last->ends_with('.')))) {
        *last = joined;
        continue;
      }
    }
    tokens.push_back(token);
  }
  return tokens;
}

std::vector<std::string> other_numbers(std::string_view text) {
  static const RE2 decimal(R"((0|[1-9]\d{0,8})([uUlL]*))");
  static const RE2 bits(R"((0[xX][[:xdigit:]]*|0[bB][01]*)([[:xdigit:]])([uUlL]*))");
  static const RE2 fraction(R"((\d{1,9}\.\d*)([fF]?))");
  const std::string written(text);
  std::string start;
  std::string suffix;
  if (unsigned long value = 0; RE2::FullMatch(written, decimal, &value, &suffix)) {
    if (value > largest_count) {
      return {fmt::format("{}{}", 2 * value, suffix)};
    }
    std::vector<std::string> numbers{fmt::format("{}{}", value + 1, suffix)};
    if (value > 0) {
      numbers.push_back(fmt::format("{}{}", value - 1, suffix));
    }
    return numbers;
  }
  if (unsigned digit = 0; RE2::FullMatch(written, bits, &start, RE2::Hex(&digit), &suffix)) {
    return {fmt::format("{}{:x}{}", start, digit ^ 1, suffix)};
  }
  if (double value = 0; RE2::FullMatch(written, fraction, &value, &suffix)) {
    const std::string doubled = fmt::format("{:#}", value == 0 ? 1 : 2 * value);
    return {doubled + (doubled.ends_with('.') ? "0" : "") + suffix};
  }
  return {};
}

class Finder {
 public:
  Finder(const std::string& file, std::string_view code)
      : file_(file), code_(code), tokens_(whole_tokens(code)) {}

  std::vector<Mutation> find() {
    for (std::size_t index = 0; index < tokens_.size(); ++index) {
      if (at(index) == "static_assert" || at(index) == "case" || is_template_name(index)) {
        index = end_of_unchangeable(index);
        continue;
      }
      note_structure(index);
      change_token(index);
      change_condition(index);
      if (starts_statement(index)) {
        remove_statement(index);
      }
    }
    change_macros();
    std::ranges::stable_sort(found_, std::less(), &Mutation::offset);
    return std::move(found_);
  }

 private:
  std::string_view at(std::size_t index) const {
    return index < tokens_.size() ? tokens_[index].text : "";
  }
  bool is_name(std::size_t index) const {
    return index < tokens_.size() && tokens_[index].is_name();
  }
  std::size_t offset_of(std::size_t index) const { return at(index).data() - code_.data(); }

  // The first of these from `index` on that is inside no bracket.
  std::size_t next_of(std::size_t index, const Words& wanted) const {
    for (int depth = 0; index < tokens_.size(); ++index) {
      if (depth == 0 && wanted.contains(at(index))) {
        break;
      }
      depth += at(index) == "(" || at(index) == "{"   ? 1
               : at(index) == ")" || at(index) == "}" ? -1
                                                      : 0;
    }
    return index;
  }

  bool is_template_name(std::size_t index) const {
    return (at(index) == "template" || at(index).ends_with("_cast")) && at(index + 1) == "<";
  }

  std::size_t end_of_unchangeable(std::size_t index) const {
    return next_of(index, {at(index) == "case" ? ":" : at(index) == "static_assert" ? ";" : ">"});
  }

  void add(std::size_t first, std::size_t last, const std::string& replacement,
           const std::string& change) {
    const std::size_t length = offset_of(last) + at(last).size() - offset_of(first);
    found_.push_back({file_, tokens_[first].line, offset_of(first), length, replacement, change});
  }

  // Which braces hold statements, and which brackets end the heading of a statement.
  void note_structure(std::size_t index) {
    static const Words before_body{")", "const", "override", "noexcept"};
    static const Words before_block{";", "{", "}", ":", "else", "do"};
    static const Words headings{"if", "for", "while"};
    if (at(index) == "{") {
      holds_statements_.push_back(before_body.contains(at(index - 1)) ||
                                  (is_in_body() && before_block.contains(at(index - 1))));
    } else if (at(index) == "}" && !holds_statements_.empty()) {
      holds_statements_.pop_back();
    } else if (headings.contains(at(index)) && at(index + 1) == "(") {
      heading_end_ = next_of(index + 2, {")"});
      is_for_ = at(index) == "for";
    }
  }

  bool is_in_body() const { return !holds_statements_.empty() && holds_statements_.back(); }

  // A larger array behaves the same, but gives another image.
  bool is_array_size(std::size_t index) const {
    return at(index - 1) == "[" && at(index + 1) == "]" &&
           (!is_in_body() ||
            (is_name(index - 3) && at(index - 3) != "return" && at(index - 3) != "else"));
  }

  void change_token(std::size_t index) {
    const std::string_view text = at(index);
    const auto become = [&](const std::string& other) {
      add(index, index, other, fmt::format("{} becomes {}", text, other));
    };
    // No loop survives counting the wrong way.
    const bool is_step = is_for_ && index < heading_end_ && (text == "++" || text == "--");
    const auto [first, end] = swaps.equal_range(text);
    for (auto swap = first; swap != end && !is_step && at(index - 1) != "operator"; ++swap) {
      become(std::string(swap->second));
    }
    if (text == "==" && is_name(index - 1) && at(index - 2) == "(" && index < heading_end_) {
      become("=");
    } else if (text == "!") {
      add(index, index, "", "the ! is left out");
    } else if (is_digit(text[0]) && !is_array_size(index)) {
      std::ranges::for_each(other_numbers(text), become);
    }
  }

  void change_condition(std::size_t index) {
    if (at(index) == "if" && at(index + 1) == "(" && heading_end_ < tokens_.size() &&
        heading_end_ > index + 2) {
      // What it calls is still called.
      const std::string_view condition = code_.substr(
          offset_of(index + 2),
          offset_of(heading_end_ - 1) + at(heading_end_ - 1).size() - offset_of(index + 2));
      add(index + 2, heading_end_ - 1, fmt::format("({}) || 1", condition),
          "the condition always holds");
    }
  }

  bool starts_statement(std::size_t index) const {
    static const Words before{";", "{", "}", "else", ":"};
    return is_in_body() && index > heading_end_ &&
           (before.contains(at(index - 1)) || index == heading_end_ + 1);
  }

  // A call, an assignment or a jump. Without a declaration the rest would not compile.
  void remove_statement(std::size_t index) {
    static const Words keywords{"if",     "for",  "while",  "do",      "else", "switch",
                                "return", "goto", "static", "default", "asm"};
    static const Words after_name{"(",  "[",  ".",  "->", "::", "=",  ";",  "++",  "--", "+=",
                                  "-=", "|=", "&=", "^=", "*=", "/=", "%=", "<<=", ">>="};
    const bool is_plain =
        at(index) == "++" || at(index) == "--" || (at(index) == "return" && at(index + 1) == ";") ||
        (is_name(index) && !keywords.contains(at(index)) && after_name.contains(at(index + 1)) &&
         !(at(index + 1) == "::" && is_name(index + 3)));
    const std::size_t end = next_of(index, {";", "}"});
    if (is_plain && at(end) == ";" && index > statement_end_) {
      statement_end_ = end;
      add(index, end, ";", "the statement is left out");
    }
  }

  // The scanner skips directives, where most sketches keep their pins.
  void change_macros() {
    static const RE2 macro(R"((?m)^[ \t]*#[ \t]*define[ \t]+\w+[ \t]+\(?([\w.]+))", RE2::Latin1);
    re2::StringPiece rest(code_.data(), code_.size());
    int line = 1;
    const char* counted = code_.data();
    for (re2::StringPiece piece; RE2::FindAndConsume(&rest, macro, &piece);) {
      const std::string_view value(piece.data(), piece.size());
      line +=
          static_cast<int>(std::count(std::exchange(counted, value.data()), value.data(), '\n'));
      std::vector<std::string> others = other_numbers(value);
      if (const auto swap = swaps.find(value); swap != swaps.end()) {
        others.emplace_back(swap->second);
      }
      for (const std::string& other : others) {
        found_.push_back({file_, line, static_cast<std::size_t>(value.data() - code_.data()),
                          value.size(), other, fmt::format("{} becomes {}", value, other)});
      }
    }
  }

  const std::string& file_;
  std::string_view code_;
  std::vector<Token> tokens_;
  std::vector<bool> holds_statements_;
  std::size_t heading_end_ = 0;
  std::size_t statement_end_ = 0;
  bool is_for_ = false;
  std::vector<Mutation> found_;
};

}  // namespace

std::string Mutation::applied_to(std::string code) const {
  const auto lines =
      std::ranges::count(code.substr(offset, length), '\n') - std::ranges::count(replacement, '\n');
  return code.replace(offset, length, replacement + std::string(lines, '\n'));
}

std::vector<Mutation> mutations_of(const std::string& file, std::string_view code) {
  return Finder(file, code).find();
}

std::vector<Mutation> spread_sample(const std::vector<Mutation>& mutations, std::size_t most) {
  std::map<std::pair<std::string, int>, std::vector<std::size_t>> lines;
  for (std::size_t index = 0; index < mutations.size(); ++index) {
    lines[{mutations[index].file, mutations[index].line}].push_back(index);
  }
  // Each line starts at another of its own, so that no kind of change is always the one left out.
  std::vector<std::vector<std::size_t>> laps;
  std::size_t turn = 0;
  for (const auto& [place, own] : lines) {
    laps.resize(std::max(laps.size(), own.size()));
    for (std::size_t lap = 0; lap < own.size(); ++lap) {
      laps[lap].push_back(own[(lap + turn) % own.size()]);
    }
    ++turn;
  }
  std::set<std::size_t> chosen;
  for (const std::vector<std::size_t>& lap : laps) {
    const std::size_t count = std::min(lap.size(), most - chosen.size());
    for (std::size_t step = 0; step < count; ++step) {
      chosen.insert(lap[step * lap.size() / count]);
    }
  }
  std::vector<Mutation> sample;
  sample.reserve(chosen.size());
  for (const std::size_t index : chosen) {
    sample.push_back(mutations[index]);
  }
  return sample;
}

}  // namespace avrhil
