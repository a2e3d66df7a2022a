#include "harness/compile/statements.hpp"

namespace avrhil {
namespace {

bool opens(const Token& token) {
  return token.is_one_of({"(", "[", "{"});
}

bool closes(const Token& token) {
  return token.is_one_of({")", "]", "}"});
}

}  // namespace

// Each answer follows from those for later tokens, so no depth of nesting costs stack or time.
Statements::Statements(const std::vector<Token>& tokens)
    : tokens_(tokens),
      closings_(tokens.size(), tokens.size()),
      semicolons_(closings_),
      last_tokens_(closings_) {
  match_brackets();
  for (std::size_t index = tokens.size(); index-- > 0;) {
    semicolons_[index] = find_semicolon(index);
    last_tokens_[index] = find_last_token(index);
  }
}

std::size_t Statements::parenthesis_of(std::size_t keyword) const {
  const std::size_t index = keyword + (is(keyword + 1, "constexpr") ? 2 : 1);
  return is(index, "(") ? index : tokens_.size();
}

std::size_t Statements::next_semicolon(std::size_t from) const {
  return look_up(semicolons_, from);
}

std::size_t Statements::last_token(std::size_t first) const {
  return look_up(last_tokens_, first);
}

bool Statements::is(std::size_t index, std::string_view text) const {
  return index < tokens_.size() && tokens_[index].text == text;
}

std::size_t Statements::look_up(const std::vector<std::size_t>& table, std::size_t index) const {
  return index < table.size() ? table[index] : tokens_.size();
}

void Statements::match_brackets() {
  std::vector<std::size_t> open;
  for (std::size_t index = 0; index < tokens_.size(); ++index) {
    if (opens(tokens_[index])) {
      open.push_back(index);
    } else if (closes(tokens_[index]) && !open.empty()) {
      // A forgotten parenthesis must not pair up with the brace that ends the function.
      if (is(open.back(), "(") == is(index, ")")) {
        closings_[open.back()] = index;
      }
      open.pop_back();
    }
  }
}

std::size_t Statements::find_semicolon(std::size_t from) const {
  if (is(from, ";")) {
    return from;
  }
  if (closes(tokens_[from])) {
    return tokens_.size();
  }
  return next_semicolon((opens(tokens_[from]) ? closings_[from] : from) + 1);
}

std::size_t Statements::find_last_token(std::size_t first) const {
  const Token& token = tokens_[first];
  if (token.text == "{") {
    return closings_[first];
  }
  if (token.is_one_of({"if", "switch", "for", "while"})) {
    const std::size_t last = last_token(look_up(closings_, parenthesis_of(first)) + 1);
    return token.text == "if" && is(last + 1, "else") ? last_token(last + 2) : last;
  }
  if (token.text == "do") {
    return next_semicolon(last_token(first + 1) + 1);
  }
  const bool is_label = token.is_name() && is(first + 1, ":");
  return is_label ? last_token(first + 2) : next_semicolon(first);
}

}  // namespace avrhil
