#include <fmt/core.h>
#include <re2/re2.h>
#include <toml++/toml.h>

#include <algorithm>
#include <sstream>

#include "harness/document/value.hpp"
#include "simulator/support/error.hpp"

namespace avrhil::document {
namespace {

using Kind = Value::Kind;

constexpr std::uint64_t most_brackets = 256;  // toml++'s own bound
constexpr std::uint64_t most_dots = 5000;

[[noreturn]] void refuse_depth(const std::string& origin, const Limits& limits) {
  throw LimitError(origin, fmt::format("nested more than {} deep; --max-nesting raises the limit",
                                       limits.nesting));
}

[[noreturn]] void refuse_depth_for_good(const std::string& origin, std::uint64_t most) {
  throw LimitError(
      origin,
      fmt::format("nested more than {} deep, which is the most that --max-nesting can allow",
                  most));
}

// Where the string that opens at `start` ends.
std::size_t skip_string(std::string_view text, std::size_t start) {
  const char quote = text[start];
  const bool is_long = text.substr(start, 3) == std::string(3, quote);
  const std::string closer(is_long ? 3 : 1, quote);
  std::size_t place = start + closer.size();
  while (place < text.size() && !text.substr(place).starts_with(closer)) {
    place += quote == '"' && text[place] == '\\' ? 2 : 1;
  }
  // A long string may end in quotes of its own.
  return is_long ? text.find_first_not_of(quote, place) : place + 1;
}

// toml++ bounds brackets, but recurses once for each dot of a key: a.a.a... would crash it.
void check_key_depth(std::string_view text, const std::string& file, const Limits& limits) {
  std::uint64_t dots = 0;
  std::uint64_t deepest = 0;
  std::size_t deepest_at = 0;
  std::size_t place = 0;
  while (place < text.size()) {
    const char letter = text[place];
    if (letter == '"' || letter == '\'') {
      place = skip_string(text, place);
    } else if (letter == '#') {
      place = text.find('\n', place);
    } else {
      dots = letter == '\n' || letter == ',' ? 0 : dots + (letter == '.' ? 1 : 0);
      deepest_at = dots > deepest ? place : deepest_at;
      deepest = std::max(deepest, dots);
      ++place;
    }
  }
  const auto line = 1 + std::count(text.begin(), text.begin() + deepest_at, '\n');
  const std::string origin = fmt::format("{}:{}", file, line);
  if (deepest > most_dots) {
    refuse_depth_for_good(origin, most_dots);
  }
  if (deepest > limits.nesting) {
    refuse_depth(origin, limits);
  }
}

struct Converter {
  const std::string& file;
  const Limits& limits;

  Value convert(const toml::node& node, std::string_view key, std::uint64_t depth) const {
    Value value;
    value.key = key;
    value.line = static_cast<int>(node.source().begin.line);
    value.origin = fmt::format("{}:{}", file, value.line);
    if (depth > limits.nesting) {
      refuse_depth(value.origin, limits);
    }
    if (const toml::table* table = node.as_table()) {
      value.kind = Kind::table;
      std::vector<std::pair<toml::source_position, const toml::key*>> order;
      for (const auto& member : *table) {
        order.emplace_back(member.first.source().begin, &member.first);
      }
      std::sort(order.begin(), order.end());
      for (const auto& [position, name] : order) {
        value.items.push_back(convert(*table->get(*name), name->str(), depth + 1));
      }
    } else if (const toml::array* array = node.as_array()) {
      value.kind = Kind::list;
      for (const toml::node& item : *array) {
        value.items.push_back(convert(item, key, depth + 1));
      }
    } else {
      convert_scalar(node, value);
    }
    return value;
  }

  static void convert_scalar(const toml::node& node, Value& value) {
    if (const auto* flag = node.as_boolean()) {
      value.kind = Kind::flag;
      value.text = flag->get() ? "true" : "false";
    } else if (const auto* integer = node.as_integer()) {
      value.kind = Kind::integer;
      value.integer = integer->get();
      value.real = static_cast<double>(value.integer);
      value.text = std::to_string(value.integer);
    } else if (const auto* real = node.as_floating_point()) {
      value.kind = Kind::real;
      value.real = real->get();
      value.text = fmt::format("{:#}", value.real);
      value.text += value.text.ends_with('.') ? "0" : "";  // fmt 10 leaves it out
    } else if (const auto* text = node.as_string()) {
      value.kind = Kind::text;
      value.text = text->get();
    } else {
      std::ostringstream date;
      date << toml::toml_formatter(node);
      value.kind = Kind::text;
      value.text = date.str();
    }
  }
};

// The line without its strings and its comment.
std::string outside_strings(std::string_view line) {
  std::string rest;
  for (std::size_t place = 0; place < line.size() && line[place] != '#';) {
    const bool is_quote = line[place] == '"' || line[place] == '\'';
    rest += is_quote ? '"' : line[place];
    place = is_quote ? skip_string(line, place) : place + 1;
  }
  return rest;
}

// Whether something that follows an "=" is no TOML value: D10, 5ms, 1,5.
bool has_bare_value(const std::string& line) {
  static const RE2 bare(R"([=\[]\s*([^-+\d\s"\[\]{tf]|[\d.]+ ?[a-zA-Z])|=\s*\d+,\d)");
  return line.find('=') != std::string::npos && RE2::PartialMatch(line, bare);
}

// The commonest slips, which toml++ describes only in its own terms.
std::string hint_for(std::string_view text, std::size_t line_number, const std::string& cause) {
  for (std::size_t line = 1; line < line_number && !text.empty(); ++line) {
    text.remove_prefix(std::min(text.find('\n'), text.size() - 1) + 1);
  }
  const std::string_view line = text.substr(0, text.find('\n'));
  const std::string code = outside_strings(line);
  if (cause.find("redefine") != std::string::npos) {
    return "";
  }
  if (code.find("“") != std::string::npos || code.find("”") != std::string::npos) {
    return "; use straight quotes (\"), not curly ones";
  }
  if (code.find("\u00a0") != std::string::npos) {
    return "; retype the no-break space in this line";
  }
  if (has_bare_value(code)) {
    return "; text needs quotes, as in \"D10\" or \"5ms\", and a number a decimal point, as in 1.5";
  }
  return line.find('\\') != std::string_view::npos ? "; " + std::string(backslash_hint) : "";
}

}  // namespace

Value parse_toml(std::string_view text, const std::string& file, const Limits& limits) {
  check_key_depth(text, file, limits);
  try {
    return Converter{file, limits}.convert(toml::parse(text), "", 0);
  } catch (const toml::parse_error& error) {
    const std::size_t line = error.source().begin.line;
    const std::string origin = fmt::format("{}:{}", file, line);
    const std::string cause(error.description());
    if (cause.find("TOML_MAX_NESTED_VALUES") != std::string::npos) {
      refuse_depth_for_good(origin, most_brackets);
    }
    throw InputError(origin, cause + hint_for(text, line, cause));
  }
}

}  // namespace avrhil::document
