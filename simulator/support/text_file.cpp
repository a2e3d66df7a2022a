#include "simulator/support/text_file.hpp"

#include <fmt/core.h>
#include <sys/stat.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdio>
#include <cstring>
#include <memory>
#include <optional>

#include "simulator/support/error.hpp"

namespace avrhil {
namespace {

using namespace std::string_view_literals;

struct WideEncoding {
  std::string_view mark;
  std::size_t width;
  bool big_endian;
};

// UTF-32 comes first, as its little-endian mark starts with UTF-16's.
constexpr std::array<WideEncoding, 4> wide_encodings{{{"\xFF\xFE\0\0"sv, 4, false},
                                                      {"\0\0\xFE\xFF"sv, 4, true},
                                                      {"\xFF\xFE"sv, 2, false},
                                                      {"\xFE\xFF"sv, 2, true}}};

// Bytes 0x80 to 0x9F. From 0xA0 on, Windows-1252 agrees with Unicode.
constexpr std::array<char16_t, 32> windows_1252{
    0x20AC, 0xFFFD, 0x201A, 0x0192, 0x201E, 0x2026, 0x2020, 0x2021, 0x02C6, 0x2030, 0x0160,
    0x2039, 0x0152, 0xFFFD, 0x017D, 0xFFFD, 0xFFFD, 0x2018, 0x2019, 0x201C, 0x201D, 0x2022,
    0x2013, 0x2014, 0x02DC, 0x2122, 0x0161, 0x203A, 0x0153, 0xFFFD, 0x017E, 0x0178};

void append_utf8(std::string& text, char32_t code) {
  if (code < 0x80) {
    text += static_cast<char>(code);
    return;
  }
  const int following = code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
  text += static_cast<char>((0xFF80U >> following) | (code >> (6 * following)));
  for (int index = following - 1; index >= 0; --index) {
    text += static_cast<char>(0x80 | ((code >> (6 * index)) & 0x3F));
  }
}

void append_windows_1252(std::string& text, char byte) {
  const auto code = static_cast<unsigned char>(byte);
  append_utf8(text, code >= 0x80 && code < 0xA0 ? windows_1252[code - 0x80] : code);
}

std::string origin_after(const std::string& origin, std::string_view before) {
  return fmt::format("{}:{}", origin, 1 + std::count(before.begin(), before.end(), '\n'));
}

std::optional<WideEncoding> find_wide_encoding(std::string_view bytes) {
  for (const WideEncoding& encoding : wide_encodings) {
    if (bytes.starts_with(encoding.mark)) {
      return encoding;
    }
  }
  // With no mark, UTF-16 shows by its ASCII characters: every other byte is zero.
  std::array<std::size_t, 2> zeros{};
  for (std::size_t index = 0; index < bytes.size(); ++index) {
    zeros[index % 2] += bytes[index] == 0 ? 1 : 0;
  }
  const auto [fewer, more] = std::minmax(zeros[0], zeros[1]);
  if (more * 6 > bytes.size() && fewer * 8 < more) {
    return WideEncoding{"", 2, zeros[0] > zeros[1]};
  }
  return std::nullopt;
}

std::string decode_wide(std::string_view bytes, const WideEncoding& encoding,
                        const std::string& origin) {
  std::string text;
  const auto damaged = [&](std::string_view cause) {
    return InputError(origin_after(origin, text),
                      fmt::format("the UTF-{} text {}", encoding.width * 8, cause));
  };
  const auto next_unit = [&] {
    if (bytes.size() < encoding.width) {
      throw damaged("ends in the middle of a character");
    }
    char32_t unit = 0;
    for (std::size_t index = 0; index < encoding.width; ++index) {
      const std::size_t place = encoding.big_endian ? index : encoding.width - 1 - index;
      unit = unit << 8 | static_cast<unsigned char>(bytes[place]);
    }
    bytes.remove_prefix(encoding.width);
    return unit;
  };
  bytes.remove_prefix(encoding.mark.size());
  while (!bytes.empty()) {
    char32_t code = next_unit();
    if (encoding.width == 2 && code >= 0xD800 && code < 0xDC00) {
      const char32_t low = next_unit();
      if (low >= 0xDC00 && low < 0xE000) {
        code = 0x10000 + ((code - 0xD800) << 10) + (low - 0xDC00);
      }
    }
    if ((code >= 0xD800 && code < 0xE000) || code > 0x10FFFF) {
      throw damaged("holds a character that does not exist");
    }
    append_utf8(text, code);
  }
  return text;
}

std::string decode_narrow(std::string_view bytes, const std::string& origin) {
  const bool marked = bytes.starts_with("\xEF\xBB\xBF");
  bytes.remove_prefix(marked ? 3 : 0);
  std::size_t wide_characters = 0;
  std::size_t stray_bytes = 0;
  std::size_t first_stray = 0;
  for (std::size_t index = 0; index < bytes.size();) {
    const std::size_t length = utf8_character_length(bytes.substr(index));
    if (length == 0 && stray_bytes++ == 0) {
      first_stray = index;
    }
    wide_characters += length > 1 ? 1 : 0;
    index += std::max<std::size_t>(length, 1);
  }
  if (stray_bytes == 0) {
    return std::string(bytes);
  }
  // Guessing which of two encodings each accent is in could change the text that a check expects.
  if (marked || wide_characters > 0) {
    throw InputError(origin_after(origin, bytes.substr(0, first_stray)),
                     fmt::format("byte 0x{:02X} is not UTF-8, though other parts of the file are; "
                                 "retype that character and save the file as UTF-8",
                                 static_cast<unsigned char>(bytes[first_stray])));
  }
  return to_valid_utf8(bytes);
}

std::string with_plain_line_ends(std::string_view text) {
  // DOS tools end a file with Ctrl-Z.
  text.remove_suffix(text.ends_with('\x1A') ? 1 : 0);
  std::string plain;
  plain.reserve(text.size() + 1);
  for (std::size_t index = 0; index < text.size(); ++index) {
    if (text[index] != '\r') {
      plain += text[index];
      continue;
    }
    // CRLF written through a Windows text stream becomes CR CR LF, and is still one line end.
    const std::string_view rest = text.substr(index + 1);
    if (!rest.starts_with('\n') && !rest.starts_with("\r\n")) {
      plain += '\n';
    }
  }
  if (!plain.empty() && plain.back() != '\n') {
    plain += '\n';
  }
  return plain;
}

void refuse_zero_bytes(std::string_view text, const std::string& origin) {
  if (const std::size_t zero = text.find('\0'); zero != std::string_view::npos) {
    throw InputError(origin_after(origin, text.substr(0, zero)),
                     "this is not a text file: it holds a zero byte");
  }
}

[[noreturn]] void throw_unreadable(const std::filesystem::path& path) {
  const int cause = errno;
  throw InputError(path.string(), cause == ENOENT
                                      ? "no such file"
                                      : fmt::format("cannot be read: {}", std::strerror(cause)));
}

}  // namespace

std::size_t utf8_character_length(std::string_view bytes) {
  if (bytes.empty()) {
    return 0;
  }
  const auto first = static_cast<unsigned char>(bytes[0]);
  if (first < 0x80) {
    return 1;
  }
  const std::size_t length = first < 0xE0 ? 2 : first < 0xF0 ? 3 : 4;
  if (first < 0xC2 || first > 0xF4 || bytes.size() < length) {
    return 0;
  }
  char32_t code = first & (0x7F >> length);
  for (std::size_t index = 1; index < length; ++index) {
    if ((bytes[index] & 0xC0) != 0x80) {
      return 0;
    }
    code = code << 6 | (bytes[index] & 0x3F);
  }
  const bool overlong = (length == 3 && code < 0x800) || (length == 4 && code < 0x10000);
  return overlong || (code >= 0xD800 && code < 0xE000) || code > 0x10FFFF ? 0 : length;
}

std::string to_valid_utf8(std::string_view bytes) {
  std::string text;
  while (!bytes.empty()) {
    const std::size_t length = utf8_character_length(bytes);
    if (length == 0) {
      append_windows_1252(text, bytes[0]);
    }
    text += bytes.substr(0, length);
    bytes.remove_prefix(std::max<std::size_t>(length, 1));
  }
  return text;
}

std::string decode_text(std::string_view bytes, const std::string& origin) {
  if (const auto encoding = find_wide_encoding(bytes)) {
    const std::string text = decode_wide(bytes, *encoding, origin);
    refuse_zero_bytes(text, origin);
    return with_plain_line_ends(text);
  }
  refuse_zero_bytes(bytes, origin);
  return with_plain_line_ends(decode_narrow(bytes, origin));
}

std::string read_file_bytes(const std::filesystem::path& path, std::uint64_t max_bytes,
                            std::string_view flag) {
  // Looked at before it is opened: opening a FIFO waits, and opening a serial port resets a board.
  struct stat status {};
  if (stat(path.c_str(), &status) != 0) {
    throw_unreadable(path);
  }
  if (!S_ISREG(status.st_mode)) {
    throw InputError(path.string(), S_ISDIR(status.st_mode)
                                        ? "is a folder, not a file"
                                        : "is a pipe, socket or device, not a file");
  }
  const auto refuse_over_limit = [&](std::uint64_t size) {
    if (size > max_bytes) {
      throw LimitError(path.string(), fmt::format("is larger than the limit of {} bytes; {} "
                                                  "raises it",
                                                  max_bytes, flag));
    }
  };
  refuse_over_limit(status.st_size);
  const std::unique_ptr<std::FILE, int (*)(std::FILE*)> file(std::fopen(path.c_str(), "rbe"),
                                                             std::fclose);
  if (!file) {
    throw_unreadable(path);
  }
  std::string bytes;
  bytes.reserve(status.st_size);
  std::array<char, 16384> buffer{};
  while (const std::size_t count = std::fread(buffer.data(), 1, buffer.size(), file.get())) {
    bytes.append(buffer.data(), count);
    refuse_over_limit(bytes.size());
  }
  if (std::ferror(file.get()) != 0) {
    throw_unreadable(path);
  }
  return bytes;
}

std::string read_text_file(const std::filesystem::path& path, const Limits& limits) {
  return decode_text(read_file_bytes(path, limits.text_bytes, "--max-text-bytes"), path.string());
}

}  // namespace avrhil
