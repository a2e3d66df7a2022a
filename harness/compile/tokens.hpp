// Just enough of C++'s lexical rules to find a program's functions.
#pragma once

#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <string_view>
#include <vector>

namespace avrhil {

struct Token {
  std::string_view text;  // a name, a literal, "::" or one other character
  // As the preprocessor's line markers give them.
  std::string_view file;  // with its quotes
  int line;
  bool included;  // it came from a header
  bool guarded;   // it lies under an #if

  bool is_name() const;
  bool is_one_of(std::initializer_list<std::string_view> texts) const;
};

// Comments and directives are skipped. Takes any bytes.
std::vector<Token> split_into_tokens(std::string_view code);

enum class Definition : std::uint8_t { none, conditional, always };

// Whether the code, not yet preprocessed, has a body for this function outside any class, and
// whether an #if could take it away. One that is static does not count, nor does an overload:
// only main() may have parameters.
Definition definition_of(std::string_view code, std::string_view name);

inline bool defines_function(std::string_view code, std::string_view name) {
  return definition_of(code, name) != Definition::none;
}

// What the #include and .incbin lines name, whether or not they are compiled.
std::vector<std::string_view> included_names(std::string_view code);

}  // namespace avrhil
