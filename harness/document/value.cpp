#include "harness/document/value.hpp"

#include <charconv>
#include <cmath>

#include "simulator/support/error.hpp"

namespace avrhil::document {

const Value* Value::find(std::string_view member) const {
  if (is_map()) {
    for (const Value& item : items) {
      if (item.key == member && item.kind != Kind::null) {
        return &item;
      }
    }
  }
  return nullptr;
}

std::string origin_of(const std::string& file, const Value& value) {
  return file + ":" + std::to_string(value.line);
}

std::optional<std::string> find_name(const std::string& written,
                                     const std::vector<std::string>& names) {
  std::vector<std::string> alike;
  for (const std::string& name : names) {
    if (name == written) {
      return name;
    }
    if (name.size() == written.size() && lower_case(name) == lower_case(written)) {
      alike.push_back(name);
    }
  }
  return alike.size() == 1 ? std::optional(alike.front()) : std::nullopt;
}

std::optional<double> to_number(std::string_view text) {
  const char* end = text.data() + text.size();
  if (text.starts_with("0x") || text.starts_with("0X")) {
    std::uint32_t whole = 0;
    const auto [stop, error] = std::from_chars(text.data() + 2, end, whole, 16);
    return error == std::errc() && stop == end ? std::optional<double>(whole) : std::nullopt;
  }
  if (text.starts_with('+') && !text.starts_with("+-")) {
    text.remove_prefix(1);
  }
  double number = 0;
  const auto [stop, error] = std::from_chars(text.data(), end, number);
  if (error != std::errc() || stop != end || !std::isfinite(number)) {
    return std::nullopt;
  }
  return number;
}

}  // namespace avrhil::document
