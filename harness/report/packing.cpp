#include "harness/report/packing.hpp"

#include <zlib.h>

#include <algorithm>
#include <cstdint>
#include <new>

namespace avrhil {
namespace {

constexpr std::string_view digits =
    "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

std::optional<std::string> decode_base64(std::string_view text) {
  std::string bytes;
  std::uint32_t bits = 0;
  int count = 0;
  for (const char digit : text.substr(0, text.find('='))) {
    const std::size_t value = digits.find(digit);
    if (value == std::string_view::npos) {
      return std::nullopt;
    }
    bits = bits << 6 | static_cast<std::uint32_t>(value);
    count += 6;
    if (count >= 8) {
      count -= 8;
      bytes += static_cast<char>(bits >> count);
    }
  }
  return bytes;
}

}  // namespace

std::string encode_base64(std::string_view bytes) {
  std::string text;
  std::uint32_t bits = 0;
  int count = 0;
  for (const char byte : bytes) {
    bits = bits << 8 | static_cast<std::uint8_t>(byte);
    for (count += 8; count >= 6; count -= 6) {
      text += digits[bits >> (count - 6) & 63];
    }
  }
  if (count > 0) {
    text += digits[bits << (6 - count) & 63];
  }
  return text.append((4 - text.size() % 4) % 4, '=');
}

std::string pack(std::string_view bytes) {
  uLongf size = compressBound(bytes.size());
  std::string deflated(size, '\0');
  if (compress(reinterpret_cast<Bytef*>(deflated.data()), &size,
               reinterpret_cast<const Bytef*>(bytes.data()), bytes.size()) != Z_OK) {
    throw std::bad_alloc();
  }
  deflated.resize(size);
  return encode_base64(deflated);
}

std::optional<std::string> unpack(std::string_view packed, std::size_t most_bytes) {
  const std::optional<std::string> deflated = decode_base64(packed);
  if (!deflated) {
    return std::nullopt;
  }
  for (std::size_t room = 8 * deflated->size() + 64;; room *= 4) {
    uLongf size = std::min(room, most_bytes);
    std::string bytes(size, '\0');
    const int status =
        uncompress(reinterpret_cast<Bytef*>(bytes.data()), &size,
                   reinterpret_cast<const Bytef*>(deflated->data()), deflated->size());
    if (status == Z_OK) {
      bytes.resize(size);
      return bytes;
    }
    if (status != Z_BUF_ERROR || room >= most_bytes) {
      return std::nullopt;
    }
  }
}

}  // namespace avrhil
