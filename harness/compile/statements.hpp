// Finds where the statements of preprocessed C++ end.
#pragma once

#include <cstddef>
#include <vector>

#include "harness/compile/tokens.hpp"

namespace avrhil {

// Tokens go by their index. Where the code has no answer, the answer lies beyond the last token.
class Statements {
 public:
  explicit Statements(const std::vector<Token>& tokens);

  // The one that opens after an `if`, `switch`, `for` or `while`.
  std::size_t parenthesis_of(std::size_t keyword) const;
  std::size_t closing_bracket(std::size_t opening) const { return look_up(closings_, opening); }
  // The first from here on that is within the same brackets.
  std::size_t next_semicolon(std::size_t from) const;
  // Of the statement that starts here, with its `else` if it has one.
  std::size_t last_token(std::size_t first) const;

 private:
  bool is(std::size_t index, std::string_view text) const;
  std::size_t look_up(const std::vector<std::size_t>& table, std::size_t index) const;
  void match_brackets();
  std::size_t find_semicolon(std::size_t from) const;
  std::size_t find_last_token(std::size_t first) const;

  const std::vector<Token>& tokens_;
  std::vector<std::size_t> closings_;
  std::vector<std::size_t> semicolons_;
  std::vector<std::size_t> last_tokens_;
};

}  // namespace avrhil
