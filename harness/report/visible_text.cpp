#include "harness/report/visible_text.hpp"

#include <fmt/core.h>

#include <array>
#include <bit>
#include <cstdint>

namespace avrhil {
namespace {

// The bytes in the printable character that starts `text`, or 0 when none does.
std::size_t printable_length(std::string_view text) {
  const auto lead = static_cast<std::uint8_t>(text.front());
  if (lead < 0x80) {
    return (lead >= ' ' && lead != 0x7f) || lead == '\t' || lead == '\n' ? 1 : 0;
  }
  const auto length = static_cast<std::size_t>(std::countl_one(lead));
  if (length < 2 || length > 4 || length > text.size()) {
    return 0;
  }
  char32_t code = lead & (0x7f >> length);
  for (const char next : text.substr(1, length - 1)) {
    if ((next & 0xc0) != 0x80) {
      return 0;
    }
    code = code << 6 | (next & 0x3f);
  }
  // Anything lower is an overlong form or, in two bytes, a C1 control.
  constexpr std::array<char32_t, 3> lowest{0xa0, 0x800, 0x10000};
  const bool is_surrogate = code >= 0xd800 && code <= 0xdfff;
  const bool is_character = !is_surrogate && code != 0xfffe && code != 0xffff && code <= 0x10ffff;
  return code >= lowest.at(length - 2) && is_character ? length : 0;
}

}  // namespace

std::string visible_text(std::string_view bytes) {
  std::string text;
  while (!bytes.empty()) {
    if (bytes.starts_with("\r\n")) {
      bytes.remove_prefix(1);
    }
    const std::size_t length = printable_length(bytes);
    if (length == 0) {
      text += fmt::format("\\x{:02x}", static_cast<std::uint8_t>(bytes.front()));
      bytes.remove_prefix(1);
    } else {
      text += bytes.substr(0, length);
      bytes.remove_prefix(length);
    }
  }
  return text;
}

}  // namespace avrhil
