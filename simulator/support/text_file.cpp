#include "simulator/support/text_file.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdio>
#include <cstring>
#include <memory>

#include "simulator/support/error.hpp"

namespace avrhil {
namespace {

using namespace std::string_view_literals;

std::string origin_after(const std::string& origin, std::string_view before) {
  return fmt::format("{}:{}", origin, 1 + std::count(before.begin(), before.end(), '\n'));
}

// Files that users have stored depend on this choice. A mark is decoded with the rest, as U+FEFF.
std::string encoding_of(std::string_view bytes) {
  for (const auto& [mark, name] : {std::pair("\xFF\xFE\0\0"sv, "UTF-32LE"),
                                   {"\0\0\xFE\xFF"sv, "UTF-32BE"},
                                   {"\xFF\xFE", "UTF-16LE"},
                                   {"\xFE\xFF", "UTF-16BE"}}) {
    if (bytes.starts_with(mark)) {
      return name;
    }
  }
  // With no mark, UTF-16 shows by its ASCII characters: every other byte is zero.
  std::array<std::size_t, 2> zeros{};
  bool has_accent_in_utf8 = false;
  for (std::size_t index = 0; index < bytes.size(); ++index) {
    zeros[index % 2] += bytes[index] == 0 ? 1 : 0;
    has_accent_in_utf8 = has_accent_in_utf8 || utf8_character_length(bytes.substr(index)) > 1;
  }
  const auto [fewer, more] = std::minmax(zeros[0], zeros[1]);
  if (more * 6 > bytes.size() && fewer * 8 < more) {
    return zeros[0] > zeros[1] ? "UTF-16BE" : "UTF-16LE";
  }
  return has_accent_in_utf8 ? "UTF-8" : "CP1252";
}

// A guess at each accent could change the text that a check expects. iconv lets some through.
void refuse_mixed_text(std::string_view bytes, const std::string& origin) {
  std::size_t valid = 0;
  while (const std::size_t length = utf8_character_length(bytes.substr(valid))) {
    valid += length;
  }
  if (valid < bytes.size()) {
    throw InputError(origin_after(origin, bytes.substr(0, valid)),
                     fmt::format("byte 0x{:02X} is not UTF-8, though other parts of the file are; "
                                 "retype that character and save the file as UTF-8",
                                 static_cast<unsigned char>(bytes[valid])));
  }
}

std::string without_marks_and_returns(std::string_view text) {
  text.remove_prefix(text.starts_with("\uFEFF") ? "\uFEFF"sv.size() : 0);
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

[[noreturn]] void throw_unreadable(const std::filesystem::path& path, int cause) {
  throw InputError(path.string(), cause == ENOENT
                                      ? "no such file"
                                      : fmt::format("cannot be read: {}", std::strerror(cause)));
}

}  // namespace

std::string decode_text(std::string_view bytes, const std::string& origin) {
  // Plain ASCII needs no converter, which takes a while to load.
  if (std::ranges::all_of(bytes, [](unsigned char byte) { return byte > 0 && byte < 0x80; })) {
    return without_marks_and_returns(bytes);
  }
  const std::string encoding = encoding_of(bytes);
  if (encoding == "UTF-8") {
    refuse_zero_bytes(bytes, origin);
    refuse_mixed_text(bytes, origin);
  }
  const auto [text, error] = convert_to_utf8(bytes, encoding);
  if (error != 0) {
    throw InputError(origin_after(origin, text),
                     fmt::format("the {:.6} text {}", encoding,
                                 error == EINVAL ? "ends in the middle of a character"
                                                 : "holds a character that does not exist"));
  }
  refuse_zero_bytes(text, origin);
  return without_marks_and_returns(text);
}

std::string read_file_bytes(const std::filesystem::path& path, std::uint64_t max_bytes,
                            std::string_view flag) {
  // Looked at before it is opened: opening a FIFO waits, and opening a serial port resets a board.
  std::error_code error;
  const std::filesystem::file_status status = std::filesystem::status(path, error);
  if (error) {
    throw_unreadable(path, error.value());
  }
  if (!is_regular_file(status)) {
    throw InputError(path.string(), is_directory(status)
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
  if (const std::uintmax_t size = std::filesystem::file_size(path, error); !error) {
    refuse_over_limit(size);
  }
  const std::unique_ptr<std::FILE, int (*)(std::FILE*)> file(std::fopen(path.c_str(), "rbe"),
                                                             std::fclose);
  if (!file) {
    throw_unreadable(path, errno);
  }
  std::string bytes;
  std::array<char, 16384> buffer{};
  while (const std::size_t count = std::fread(buffer.data(), 1, buffer.size(), file.get())) {
    bytes.append(buffer.data(), count);
    refuse_over_limit(bytes.size());
  }
  if (std::ferror(file.get()) != 0) {
    throw_unreadable(path, errno);
  }
  return bytes;
}

std::string read_text_file(const std::filesystem::path& path, const Limits& limits) {
  return decode_text(read_file_bytes(path, limits.text_bytes, "--max-text-bytes"), path.string());
}

}  // namespace avrhil
