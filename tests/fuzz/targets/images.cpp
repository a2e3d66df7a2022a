// Firmware images and their variables, memory cards, and the binary messages of gdb and USB.
#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "harness/bench/variable_path.hpp"
#include "harness/bench/variable_values.hpp"
#include "harness/gdb/session.hpp"
#include "harness/support/params.hpp"
#include "simulator/board/board.hpp"
#include "simulator/buses/usb_requests.hpp"
#include "simulator/image/bootloader_image.hpp"
#include "simulator/image/source_lines.hpp"
#include "simulator/parts/sd_card/fat.hpp"
#include "simulator/support/error.hpp"
#include "simulator/support/text_file.hpp"
#include "simulator/support/utf8.hpp"
#include "tests/fuzz/target.hpp"

namespace avrhil::fuzz {
namespace {

// It never runs. Its memories are all that is used.
Board& board_with_variables() {
  static Board board({}, std::make_shared<Image>(
                             read_image(AVRHIL_BUILD_DIR "/tests/firmware/insides/variables.elf")));
  return board;
}

void elf_image(std::string_view input) {
  const Image image = parse_image(input, "firmware.elf");
  require(image.flash_used <= image.flash.size(), "no more flash is used than is given");
  require(!image.inlined_places(image.flash.size() / 2).empty(), "an address has a place");
  image.line_ranges();
  if (!image.source_lines) {
    return;
  }
  const VariableTables& tables = image.source_lines->variables();
  for (const DeclaredVariable& variable : tables.variables) {
    try {
      read_value(board_with_variables(),
                 {variable.name, Memory::data, 0x100, tables.types.at(variable.type).size, &tables,
                  variable.type});
    } catch (const InputError&) {
      // The next one may still be read.
    }
  }
}

Texts small_image() {
  return {read_file_bytes(AVRHIL_BUILD_DIR "/tests/firmware/fuzz/types.elf", 1 << 20, "no flag")};
}

// A path, and on the next line a text or a number to write there.
void variable_path(std::string_view input) {
  Board& board = board_with_variables();
  const VariablePlace place = find_place(board, std::string(take_until(input, "\n")));
  read_value(board, place);
  const std::string text(input);
  const double number = std::strtod(text.c_str(), nullptr);
  write_value(board, place, number != 0 ? Param{number} : Param{text});
}

// Random text seldom has a right checksum, so this makes records of the input that do.
std::string as_records(std::string_view input) {
  constexpr std::size_t header_bytes = 4;
  std::string text;
  while (input.size() >= header_bytes) {
    const std::string_view record =
        input.substr(0, header_bytes + static_cast<unsigned char>(input[0]));
    input.remove_prefix(record.size());
    unsigned sum = 0;
    const auto append = [&](unsigned char byte) {
      text += "0123456789ABCDEF"[byte / 16];
      text += "0123456789ABCDEF"[byte % 16];
      sum += byte;
    };
    text += ':';
    for (const char byte : record) {
      append(byte);
    }
    append(-sum);
    text += '\n';
  }
  return text + ":00000001FF\n";
}

// The reader of bootloaders takes any image, and mends one that ends just beyond flash.
void hex_image(std::string_view input) {
  constexpr std::uint32_t flash_bytes = 256;
  const Image image = read_bootloader_image(
      as_file(input.starts_with(':') ? std::string(input) : as_records(input)), flash_bytes);
  require(!image.flash.empty() || !image.eeprom.empty(), "an image holds something");
}

// Its memories have no bounds of their own: an address that the session lets through is a finding.
class Chip final : public gdb::Target, public Debugger {
 public:
  using Space = gdb::Space;

  std::uint32_t size(Space space) const override { return spaces_[index(space)].size(); }
  std::uint8_t read(Space space, std::uint32_t address) const override {
    return spaces_[index(space)].at(address);
  }
  void write(Space space, std::uint32_t address, std::uint8_t value) override {
    spaces_[index(space)].at(address) = value;
  }
  std::uint32_t program_counter() const override { return counter_; }
  void set_program_counter(std::uint32_t address) override { counter_ = address; }
  std::string monitor(const std::string& command) override { return command; }
  void stopped(const DebugStop& /*stop*/) override {}
  bool wants_stop() override { return false; }

 private:
  static std::size_t index(Space space) { return static_cast<std::size_t>(space); }

  using Bytes = std::vector<std::uint8_t>;
  std::array<Bytes, 3> spaces_{Bytes(0x200), Bytes(0x120), Bytes(0x40)};
  std::uint32_t counter_ = 0;
};

// Each line is one packet, framed here so that its checksum is right, unless it starts with "$".
void gdb_packets(std::string_view input) {
  Chip chip;
  gdb::Session session(chip, chip);
  while (!input.empty()) {
    const std::string_view line = take_until(input, "\n");
    session.receive(line.starts_with('$') ? std::string(line) : gdb::frame(line));
    session.report_stop(gdb::Signal::trap);
    session.take_output();
  }
}

// A device's replies, with "|" after each. An empty one is a refusal.
void usb_descriptors(std::string_view input) {
  UsbEnumeration enumeration(9600);
  for (int count = 0; !enumeration.is_over(); ++count) {
    require(count < 5000, "the computer stops asking");
    if (!enumeration.request().reads()) {
      enumeration.take_reply("");
    } else if (const std::string_view reply = take_until(input, "|"); reply.empty()) {
      enumeration.take_refusal();
    } else {
      enumeration.take_reply(std::string(reply.substr(0, enumeration.request().length)));
    }
  }
}

// The start of each block of a card, with "|" after it. The first block is signed here.
void fat_image(std::string_view input) {
  constexpr std::size_t most_names = 3;
  std::string bytes;
  while (!input.empty() && bytes.size() < 16 * CardMemory::block_bytes) {
    std::string block(take_until(input, "|"));
    block.resize(CardMemory::block_bytes);
    bytes += bytes.empty() ? block.replace(510, 2, "\x55\xaa") : block;
  }
  const CardMemory card(std::move(bytes), 64);
  const Texts names = list_card_folder(card, "").value_or(Texts());
  for (std::size_t index = 0; index < std::min(names.size(), most_names); ++index) {
    read_card_file(card, names[index]);
    list_card_folder(card, names[index]);
  }
}

// The names of a card's files, one on each line.
void card_names(std::string_view input) {
  std::vector<CardFile> files;
  while (!input.empty() && files.size() < 4) {
    const std::string name = to_valid_utf8(take_until(input, "\n"));
    if (!name.empty() && name != "." && name != ".." &&
        name.find_first_of(std::string("/\0", 2)) == std::string::npos) {
      files.push_back({.name = name, .bytes = std::to_string(files.size())});
    }
  }
  const CardMemory card = format_card(files, 8192);
  for (const CardFile& file : files) {
    require(read_card_file(card, file.name) == file.bytes, "a file is read as it was written");
  }
}

}  // namespace

Targets image_targets() {
  return {{"card_names", card_names, 60},  {"elf", elf_image, 5000, small_image},
          {"fat", fat_image, 300},         {"gdb", gdb_packets, 120},
          {"hex", hex_image, 120},         {"usb", usb_descriptors, 160},
          {"variables", variable_path, 60}};
}

}  // namespace avrhil::fuzz
