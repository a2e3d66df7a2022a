// A JSON or YAML document as one tree, in which every value knows its line.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "simulator/support/limits.hpp"

namespace avrhil::document {

struct Value {
  // `bare` is a scalar without quotes: a number, true, false, or YAML's plain text.
  enum class Kind : std::uint8_t { null, bare, quoted, list, map };

  Kind kind = Kind::null;
  int line = 0;
  std::string key;           // when it is a member of a map
  std::string text;          // of a scalar, as written
  std::vector<Value> items;  // of a list or a map, in the file's order

  bool is_scalar() const { return kind == Kind::bare || kind == Kind::quoted; }
  bool is_list() const { return kind == Kind::list; }
  bool is_map() const { return kind == Kind::map; }
  // Null when this is no map, or the key is absent or has no value.
  const Value* find(std::string_view member) const;
};

// Each throws InputError as "file:line: cause", or LimitError. A key may appear once in a map.
Value parse_json(std::string_view text, const std::string& file, const Limits& limits);
// One value for each document in the file, with aliases expanded.
std::vector<Value> parse_yaml(std::string_view text, const std::string& file, const Limits& limits);

// "file:line".
std::string origin_of(const std::string& file, const Value& value);

// The name as it is written, or else the only one that differs from it in letter case alone.
std::optional<std::string> find_name(const std::string& written,
                                     const std::vector<std::string>& names);

// A finite number, in decimal or as 0x27, and nothing else.
std::optional<double> to_number(std::string_view text);

}  // namespace avrhil::document
