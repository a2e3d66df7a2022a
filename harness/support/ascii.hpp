// Classes of ASCII characters, whatever the locale and the sign of char.
#pragma once

namespace avrhil {

constexpr bool is_digit(char byte) {
  return byte >= '0' && byte <= '9';
}

constexpr bool is_letter(char byte) {
  return (byte >= 'a' && byte <= 'z') || (byte >= 'A' && byte <= 'Z');
}

}  // namespace avrhil
