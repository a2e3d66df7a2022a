// Just enough of C++'s lexical rules to find a program's functions.
#pragma once

#include <cstddef>
#include <string_view>
#include <vector>

namespace avrhil {

struct Token {
  std::string_view text;  // a name, a literal, "::" or one other character
  // As the preprocessor's line markers give them.
  std::string_view file;  // with its quotes
  int line;
  bool included;  // it came from a header

  bool is_name() const;
};

// Comments and directives are skipped. Takes any bytes.
std::vector<Token> split_into_tokens(std::string_view code);

// Whether the code, not yet preprocessed, has a body for this function outside any class.
bool defines_function(std::string_view code, std::string_view name);

// What the #include and .incbin lines name, whether or not they are compiled.
std::vector<std::string_view> included_names(std::string_view code);

}  // namespace avrhil
