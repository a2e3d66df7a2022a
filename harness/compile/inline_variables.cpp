#include "harness/compile/inline_variables.hpp"

#include <algorithm>
#include <initializer_list>
#include <span>
#include <vector>

#include "harness/compile/tokens.hpp"

namespace avrhil {
namespace {

// Far more than any type needs. It keeps the search short in a file of nothing but `inline`.
constexpr std::size_t longest_heading = 200;

struct Heading {
  std::string_view name;
  bool is_constant = false;
  bool is_static = false;
};

// The declaration that the token at `keyword` is a part of, up to the name that it declares.
Heading heading_around(std::span<const Token> tokens, std::size_t keyword) {
  std::size_t first = keyword;
  while (first > 0 && keyword - first < longest_heading && tokens[first - 1].is_name()) {
    --first;
  }
  Heading heading;
  bool is_constexpr = false;
  int angles = 0;
  for (const Token& token :
       tokens.subspan(first, std::min(longest_heading, tokens.size() - first))) {
    angles += token.text == "<" ? 1 : token.text == ">" ? -1 : 0;
    if (angles > 0) {
      continue;
    }
    if (token.is_one_of({"=", "{", "[", ";", ",", "("})) {
      break;
    }
    is_constexpr = is_constexpr || token.text == "constexpr";
    heading.is_static = heading.is_static || token.text == "static";
    // In `const char* text` it is not the variable that is constant.
    heading.is_constant =
        is_constexpr || token.text == "const" || (heading.is_constant && token.text != "*");
    heading.name = token.text;
  }
  return heading;
}

}  // namespace

std::set<std::string> refused_inline_variables(std::string_view messages) {
  constexpr std::string_view complaint = "' declared as an 'inline' ";
  std::set<std::string> names;
  for (std::size_t at = messages.find(complaint); at != std::string_view::npos;
       at = messages.find(complaint, at + 1)) {
    const std::string_view before = messages.substr(0, at);
    names.emplace(before.substr(before.find_last_of("':") + 1));
  }
  return names;
}

std::string without_inline_variables(std::string_view code, const std::set<std::string>& names) {
  const std::vector<Token> tokens = split_into_tokens(code);
  std::string result;
  std::size_t copied = 0;
  for (std::size_t index = 0; index < tokens.size(); ++index) {
    const std::string_view word = tokens[index].text;
    if (word != "inline") {
      continue;
    }
    const Heading heading = heading_around(tokens, index);
    if (names.contains(std::string(heading.name))) {
      const auto at = static_cast<std::size_t>(word.data() - code.data());
      result += code.substr(copied, at - copied);
      result += heading.is_constant || heading.is_static ? "      " : "__attribute__((weak))";
      copied = at + word.size();
    }
  }
  return result += code.substr(copied);
}

}  // namespace avrhil
