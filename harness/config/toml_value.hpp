// A TOML file as a tree, whose errors name the file, the line and the valid choices.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "simulator/support/limits.hpp"

namespace avrhil {

// A value of a TOML file, with a table's members in the file's order.
struct TomlValue {
  enum class Kind : std::uint8_t { flag, integer, real, text, list, table };

  Kind kind = Kind::table;
  std::string key;     // in its table
  std::string origin;  // "board.toml:7"
  std::string text;    // of a string or a date; how any other scalar is written
  std::int64_t integer = 0;
  double real = 0;  // of an integer too
  std::vector<TomlValue> items;

  const TomlValue* find(std::string_view member) const;
  bool is_number() const { return kind == Kind::integer || kind == Kind::real; }

  // Each throws InputError when the value is anything else.
  bool as_flag() const;
  double as_number(double least, double most) const;
  int as_whole_number(int least, int most) const;
  const std::string& as_text() const;
  std::string as_path() const;  // with / for each \ of Windows
  std::string as_choice(const std::vector<std::string>& choices) const;
  const std::vector<TomlValue>& as_list() const;
  const std::vector<TomlValue>& as_table() const;

  // `owner` completes "... takes pin, active": "a board file", "[serial]".
  void allow_only(const std::vector<std::string>& keys, const std::string& owner) const;
  // "active takes high or low, not 3".
  [[noreturn]] void refuse(const std::string& wanted) const;
};

// Throws InputError as "file:line: cause", or LimitError.
TomlValue parse_toml(std::string_view text, const std::string& file, const Limits& limits);

}  // namespace avrhil
