#include "harness/compile/newer_syntax.hpp"

#include <algorithm>
#include <map>
#include <vector>

#include "harness/compile/inline_variables.hpp"
#include "harness/compile/statements.hpp"
#include "harness/compile/tokens.hpp"

namespace avrhil {
namespace {

// The new text of tokens, by their index.
using TokenEdits = std::map<std::size_t, std::string>;

// `namespace a::b {` becomes `namespace a { namespace b {`, and gets a second closing brace.
void unnest_namespaces(const std::vector<Token>& tokens, TokenEdits& edits) {
  std::vector<std::size_t> extra_braces;  // for each brace that is open
  for (std::size_t index = 0; index < tokens.size(); ++index) {
    if (tokens[index].text == "{") {
      std::size_t name = index - 1;
      while (index > 0 && name >= 3 && tokens[name].is_name() && tokens[name - 1].text == "::") {
        name -= 2;
      }
      const bool is_namespace = index >= 2 && tokens[name - 1].text == "namespace";
      extra_braces.push_back(is_namespace ? (index - 1 - name) / 2 : 0);
      for (std::size_t level = 0; level < extra_braces.back(); ++level) {
        edits[name + 1 + 2 * level] = " { namespace ";
      }
    } else if (tokens[index].text == "}" && !extra_braces.empty()) {
      if (extra_braces.back() > 0) {
        edits[index] = std::string(1 + extra_braces.back(), '}');
      }
      extra_braces.pop_back();
    }
  }
}

// A condition does not end in a string, so a static_assert that does has its message.
void give_assertions_messages(const std::vector<Token>& tokens, TokenEdits& edits) {
  std::vector<bool> is_assertion;  // for each parenthesis that is open
  for (std::size_t index = 1; index < tokens.size(); ++index) {
    if (tokens[index].text == "(") {
      is_assertion.push_back(tokens[index - 1].text == "static_assert");
    } else if (tokens[index].text == ")" && !is_assertion.empty()) {
      if (is_assertion.back() && !tokens[index - 1].text.ends_with('"')) {
        edits[index] = R"(, ""))";
      }
      is_assertion.pop_back();
    }
  }
}

// `if (int n = read(); n > 0) ... else ...` becomes `{ int n = read(); if (n > 0) ... else ... }`.
void hoist_initializers(const std::vector<Token>& tokens, TokenEdits& edits) {
  const Statements statements(tokens);
  for (std::size_t index = 0; index < tokens.size(); ++index) {
    if (!tokens[index].is_one_of({"if", "switch"})) {
      continue;
    }
    const std::size_t opening = statements.parenthesis_of(index);
    const std::size_t semicolon = statements.next_semicolon(opening + 1);
    const std::size_t last = statements.last_token(index);
    if (semicolon < last && last < tokens.size()) {
      edits[index] = "{";
      edits[opening] = "";
      edits[semicolon] = "; " + std::string(tokens[index].text) + " (";
      edits.try_emplace(last, tokens[last].text).first->second += '}';
    }
  }
}

void replace_single_tokens(const std::vector<Token>& tokens, TokenEdits& edits) {
  for (std::size_t index = 1; index + 1 < tokens.size(); ++index) {
    const std::string_view before = tokens[index - 1].text;
    if (before == "if" && tokens[index].text == "constexpr") {
      // Both branches must then compile.
      edits[index] = "";
    } else if (before == "(" && tokens[index].text == R"('\0')" && tokens[index + 1].text == ")") {
      // The same value, which the older compiler does not also take for a null pointer.
      edits[index] = "char{}";
    }
  }
}

}  // namespace

bool may_refuse_newer_syntax(std::string_view messages) {
  const auto complaints = {"expected '{' before '::'", "expected string-literal before ')'",
                           "expected '(' before 'constexpr'", "(char)' is ambiguous",
                           "expected ')' before ';'"};
  return !refused_inline_variables(messages).empty() ||
         std::ranges::any_of(complaints, [&](const char* complaint) {
           return messages.find(complaint) != std::string_view::npos;
         });
}

std::string in_older_syntax(std::string_view code, std::string_view messages) {
  const std::vector<Token> tokens = split_into_tokens(code);
  TokenEdits edits;
  unnest_namespaces(tokens, edits);
  give_assertions_messages(tokens, edits);
  hoist_initializers(tokens, edits);
  replace_single_tokens(tokens, edits);
  std::string result;
  std::size_t copied = 0;
  for (const auto& [index, text] : edits) {
    const auto at = static_cast<std::size_t>(tokens[index].text.data() - code.data());
    result.append(code.substr(copied, at - copied)).append(text);
    copied = at + tokens[index].text.size();
  }
  return without_inline_variables(result.append(code.substr(copied)),
                                  refused_inline_variables(messages));
}

}  // namespace avrhil
