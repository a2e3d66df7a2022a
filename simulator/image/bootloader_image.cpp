#include "simulator/image/bootloader_image.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <iterator>
#include <optional>

#include "simulator/image/formats.hpp"
#include "simulator/support/error.hpp"
#include "simulator/support/text_file.hpp"

namespace avrhil {
namespace {

constexpr std::uint32_t version_bytes = 2;
constexpr std::uint32_t most_moved_bytes = 128;

constexpr bool is_relative_jump_or_call(unsigned word) {
  return (word & 0xe000) == 0xc000;
}
constexpr bool ends_function(unsigned word) {
  return word == 0x9508 || (word & 0xf000) == 0xc000;  // RET or RJMP
}
// JMP and CALL could point into the moved code, and SPM works only in the boot section.
constexpr bool is_tied_to_its_place(unsigned word, bool moves) {
  return (word & 0xfe0c) == 0x940c || (moves && word == 0x95e8);
}

// Where a jump, call or branch leads, whose offset has `bits` bits from bit `shift` on.
std::uint32_t target_of(unsigned word, std::uint32_t address, int shift, int bits) {
  const auto offset = static_cast<std::int16_t>(word << (16 - shift - bits)) >> (16 - bits);
  return address + 2 + 2 * offset;
}

// Empty if the code cannot be moved. `room_end` is where it must end.
std::vector<std::uint8_t> with_tail_moved(const Image& image, std::uint32_t room_end) {
  std::vector<std::uint8_t> code = image.flash;
  code.resize(code.size() + code.size() % 2, 0xff);
  const auto word_at = [&](std::uint32_t address) {
    return code[address] | code[address + 1] << 8;
  };
  const auto end = static_cast<std::uint32_t>(code.size());
  std::uint32_t split = room_end;
  while (split > image.entry && !ends_function(word_at(split - 2))) {
    split -= 2;
  }
  if (split <= image.entry || end - split > std::min(most_moved_bytes, image.entry)) {
    return {};
  }
  const auto moved = [&](std::uint32_t address) {
    return address >= split && address < end ? image.entry - (end - address) : address;
  };
  std::vector<std::uint8_t> flash(room_end, 0xff);
  for (std::uint32_t address = image.entry; address < end; address += 2) {
    unsigned word = word_at(address);
    const bool is_branch = (word & 0xf800) == 0xf000;
    if (is_tied_to_its_place(word, address >= split) ||
        (is_branch && (target_of(word, address, 3, 7) >= split) != (address >= split))) {
      return {};
    }
    if (is_relative_jump_or_call(word)) {
      const std::uint32_t offset = moved(target_of(word, address, 0, 12)) - moved(address) - 2;
      word = (word & 0xf000) | (offset / 2 & 0x0fff);
    }
    flash[moved(address)] = word & 0xff;
    flash[moved(address) + 1] = word >> 8;
  }
  return flash;
}

// Optiboot's version is a record of its own, for the last word of flash.
std::optional<Image> read_outgrown(const std::filesystem::path& path, std::uint32_t flash_bytes,
                                   const Limits& limits) try {
  std::string text = read_text_file(path, limits);
  const std::uint32_t room_end = flash_bytes - version_bytes;
  const std::size_t record = text.find(fmt::format("\n:02{:04X}00", room_end & 0xffff));
  if (record == std::string::npos) {
    return std::nullopt;
  }
  const std::string version_line = text.substr(record, text.find('\n', record + 1) - record);
  const Image version = parse_hex(version_line + "\n:00000001FF\n", path.string());
  Image image = parse_hex(text.erase(record, version_line.size()), path.string());
  if (image.flash.size() <= room_end || image.entry % 2 != 0) {
    return std::nullopt;
  }
  image.flash = with_tail_moved(image, room_end);
  if (image.flash.empty()) {
    return std::nullopt;
  }
  std::copy_n(version.flash.end() - version_bytes, version_bytes, std::back_inserter(image.flash));
  return image;
} catch (const InputError&) {
  // The ordinary reader says what is wrong with the file.
  return std::nullopt;
}

}  // namespace

Image read_bootloader_image(const std::filesystem::path& path, std::uint32_t flash_bytes,
                            const Limits& limits) {
  std::optional<Image> mended = read_outgrown(path, flash_bytes, limits);
  return mended ? std::move(*mended) : read_image(path, limits);
}

}  // namespace avrhil
