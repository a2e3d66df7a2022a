#include "simulator/image/image.hpp"

#include <elf.h>
#include <fmt/core.h>

#include <algorithm>
#include <cstring>
#include <random>

#include "simulator/board/board.hpp"
#include "simulator/image/symbol_names.hpp"
#include "simulator/support/error.hpp"
#include "simulator/support/text_file.hpp"
#include "tests/support/catch.hpp"

namespace avrhil {
namespace {

const std::string end_record = ":00000001FF\n";

std::string built(const std::string& name) {
  return read_file_bytes(AVRHIL_BUILD_DIR "/tests/firmware/image_" + name, 1 << 20, "");
}

Image parse(const std::string& bytes) {
  return parse_image(bytes, "game");
}

std::string record(int type, int address, const std::string& data) {
  std::string bytes{static_cast<char>(data.size()), static_cast<char>(address >> 8),
                    static_cast<char>(address), static_cast<char>(type)};
  std::string text = ":";
  unsigned sum = 0;
  for (const unsigned char byte : bytes + data) {
    text += fmt::format("{:02X}", byte);
    sum += byte;
  }
  return text + fmt::format("{:02X}\n", -sum & 0xFF);
}

template <typename Value>
std::string with(std::string bytes, std::size_t offset, Value value) {
  std::memcpy(bytes.data() + offset, &value, sizeof value);
  return bytes;
}

std::size_t place_in_flash(const Image& image, const std::string& text) {
  return std::string(image.flash.begin(), image.flash.end()).find(text);
}

int line_marked(const std::string& file, const std::string& word) {
  const std::string code = read_text_file(AVRHIL_SOURCE_DIR "/tests/firmware/image/" + file);
  const std::string before = code.substr(0, code.find("  // " + word));
  return 1 + static_cast<int>(std::count(before.begin(), before.end(), '\n'));
}

std::vector<LineRange> ranges_of(const Image& image, const std::string& file,
                                 const std::string& word) {
  std::vector<LineRange> ranges = image.line_ranges();
  const int line = line_marked(file, word);
  std::erase_if(ranges, [&](const LineRange& range) {
    return !range.file.ends_with(file) || range.line != line;
  });
  return ranges;
}

TEST_CASE("an ELF and the HEX made from it give the same flash") {
  for (const std::string name : {"lines", "mega", "inlined", "bootloader"}) {
    const Image elf = parse(built(name + ".elf"));
    const Image hex = parse(built(name + ".hex"));
    CHECK(elf.flash == hex.flash);
    CHECK(elf.flash_used == hex.flash_used);
    CHECK(elf.entry == hex.entry);
  }
}

TEST_CASE("extra sections, lock bits and .mmcu load, and leave .data where the code expects it") {
  const Image image = parse(built("sections.elf"));
  CHECK(place_in_flash(image, "in an extra section") != std::string::npos);
  CHECK(place_in_flash(image, "initialised data") != std::string::npos);
  CHECK(image.flash == parse(built("sections.hex")).flash);
  CHECK(image.eeprom == std::vector<std::uint8_t>{1, 2, 3});
  CHECK_FALSE(std::filesystem::exists("written-by.vcd"));
}

TEST_CASE("code linked at 0x7000 loads and starts there") {
  const Image image = parse(built("bootloader.elf"));
  CHECK(image.entry == 0x7000);
  CHECK(image.flash[0] == 0xFF);
  CHECK(image.flash.size() == 0x7000 + image.flash_used);
}

TEST_CASE("an image for another chip, or too large for this one, is refused") {
  const BoardDescription uno;
  const Image mega = parse(built("mega.elf"));
  CHECK(mega.mcu == "atmega2560");
  CHECK(mega.architecture == 6);
  CHECK_THROWS_WITH(check_image_fits(mega, uno), ContainsSubstring("built for an atmega2560"));
  CHECK_NOTHROW(check_image_fits(parse(record(0, 0x7FFE, "ab") + end_record), uno));
  CHECK_THROWS_WITH(check_image_fits(parse(record(0, 0x7FFF, "ab") + end_record), uno),
                    ContainsSubstring("32769 bytes of flash"));
  const std::string eeprom = record(4, 0, {0, '\x81'}) + record(0, 0x400, "a");
  CHECK_THROWS_WITH(check_image_fits(parse(record(0, 0, "ab") + eeprom + end_record), uno),
                    ContainsSubstring("1025 bytes of EEPROM"));
}

TEST_CASE("a damaged or foreign ELF is refused with its cause") {
  const std::string elf = built("lines.elf");
  const auto refusal = [](const std::string& bytes, const std::string& cause) {
    CHECK_THROWS_WITH(parse(bytes), ContainsSubstring("game: ") && ContainsSubstring(cause));
  };
  refusal(with<Elf32_Half>(elf, offsetof(Elf32_Ehdr, e_machine), EM_X86_64), "built for x86-64");
  refusal(with<Elf32_Half>(elf, offsetof(Elf32_Ehdr, e_type), ET_REL), "not a linked program");
  refusal(with<Elf32_Half>(elf, offsetof(Elf32_Ehdr, e_shstrndx), 999), "section names");
  refusal(with<Elf32_Half>(elf, offsetof(Elf32_Ehdr, e_phnum), 0), "holds no code");
  refusal(with<Elf32_Half>(elf, offsetof(Elf32_Ehdr, e_phnum), 0xFFFF), "impossible size");
  const std::size_t segment = sizeof(Elf32_Ehdr);
  refusal(with(elf, segment + offsetof(Elf32_Phdr, p_filesz), 0xFFFFFFFF), "cut short");
  refusal(with(elf, segment + offsetof(Elf32_Phdr, p_paddr), 0x08000000), "beyond the flash");
  for (std::size_t size = 4; size < elf.size(); size += 97) {
    refusal(elf.substr(0, size), "cut short");
  }
  refusal("", "is empty");
  refusal("void setup() {}", "neither an ELF nor an Intel HEX");
  CHECK_THROWS_WITH(read_image("/proc/self/exe"),
                    ContainsSubstring("not for an AVR") || ContainsSubstring("--max-image-bytes"));
}

TEST_CASE("a damaged HEX is refused with its line and cause") {
  const std::string good = record(0, 0, "abcd");
  const auto refusal = [&](const std::string& rest, const std::string& cause) {
    CHECK_THROWS_WITH(parse(good + rest), ContainsSubstring(cause));
  };
  refusal(":02000400616200\n" + end_record, "game:2: the checksum is 00");
  refusal("", "game:1: the end record");
  refusal(":FF000400616237\n" + end_record, "game:2: the record announces 255 data bytes");
  refusal(":0200040061G237\n" + end_record, "game:2: character 12 is not");
  refusal(":0200\n", "game:2: the record is cut short");
  refusal("02000400616237\n", "game:2: an Intel HEX record starts with");
  refusal(record(6, 0, "") + end_record, "no record type 06");
  refusal(record(4, 0, "a") + end_record, "holds 2 data bytes, not 1");
  refusal(record(0, 2, "xy") + end_record, "address 0x0002 is given two values");
  refusal(end_record + good + end_record, "game:3: more follows the end record");
  refusal(record(4, 0, "\xFF\xFF") + good + end_record, "beyond the flash");
  CHECK_THROWS_WITH(parse(end_record), ContainsSubstring("holds no code"));
  CHECK_THROWS_WITH(read_image(AVRHIL_BUILD_DIR), ContainsSubstring("is a folder"));
}

TEST_CASE("a HEX may have long records, gaps, extended addresses and any encoding") {
  const std::string hex = record(0, 0, std::string(64, 'a')) +
                          record(0, 0x100, std::string(255, 'b')) + record(2, 0, {0x10, 0}) +
                          record(0, 2, "c") + record(4, 0, {0, 2}) + record(0, 4, "d") +
                          record(3, 0, "1234") + end_record;
  const Image image = parse(hex);
  CHECK(image.flash_used == 64 + 255 + 2);
  CHECK(image.flash[63] == 'a');
  CHECK(image.flash[64] == 0xFF);
  CHECK(image.flash[0x10002] == 'c');
  CHECK(image.flash[0x20004] == 'd');

  std::string wide = "\xFF\xFE";
  for (const char letter : "\n " + lower_case(hex)) {
    wide += letter == '\n' ? std::string("\r\0\n\0", 4) : std::string{letter, 0};
  }
  CHECK(parse(wide).flash == image.flash);
}

TEST_CASE("variables are found by the names that the source gives them") {
  const Image image = parse(built("lines.elf"));
  REQUIRE(image.find_variable("game::score") != nullptr);
  CHECK(image.find_variable("game::score")->size == 2);
  CHECK(image.find_variable("game::score")->address >= 0x100);
  CHECK(image.find_variable("score") == image.find_variable("game::score"));
  REQUIRE(image.find_variable("rounds") != nullptr);
  CHECK(image.find_variable("rounds")->name == "game::play::rounds");
  CHECK(image.find_variable("core") == nullptr);

  Image twins{.variables = {{"count", 0x100, 1, false}, {"count", 0x101, 1, false}}};
  CHECK(twins.find_variable("count") == nullptr);
  twins.variables.push_back({"count", 0x102, 1, true});
  CHECK(twins.find_variable("count") == &twins.variables.back());
}

TEST_CASE("symbols lose their parameters and the compiler's suffixes") {
  SymbolNames names;
  CHECK(names.readable("_ZN4Game4playEh.constprop.3") == "Game::play");
  CHECK(names.readable("_ZNK4Game5scoreEv") == "Game::score");
  CHECK(names.readable("_ZN12_GLOBAL__N_14stepEPFvvE") == "step");
  CHECK(names.readable("_Z3maxIiET_S0_S0_") == "max<int>");
  CHECK(names.readable("_ZN4GameclEi") == "Game::operator()");
  CHECK(names.readable("timer0_millis.lto_priv.7") == "timer0_millis");
  CHECK(names.readable("clear\x1b[2J") == "clear?[2J");
}

TEST_CASE("lines survive --gc-sections, and a removed function has none") {
  const Image image = parse(built("lines.elf"));
  CHECK(ranges_of(image, "lines.cpp", "removed").empty());
  CHECK(image.place_of(0).text() == "address 0x0000");
  const std::vector<LineRange> kept = ranges_of(image, "lines.cpp", "kept");
  REQUIRE(kept.size() == 1);
  const CodePlace place = image.place_of(kept[0].begin);
  CHECK(place.function == "game::play");
  CHECK(place.line == line_marked("lines.cpp", "kept"));
  CHECK(place.own_code);
  CHECK(parse(built("lines.hex")).place_of(0x80).text() == "address 0x0080");
}

TEST_CASE("inlined library code is placed at the user's call, with LTO too") {
  const auto [name, file, caller, callee] =
      GENERATE(table<std::string, std::string, std::string, std::string>(
          {{"lines.elf", "lines.cpp", "main", "_delay_ms"},
           {"inlined.elf", "inlined.ino", "loop", "delay"}}));
  const Image image = parse(built(name));
  const std::vector<LineRange> waits = ranges_of(image, file, "waits");
  REQUIRE_FALSE(waits.empty());
  const std::vector<CodePlace> places = image.inlined_places(waits.back().begin);
  REQUIRE(places.size() >= 2);
  CHECK_FALSE(places.front().own_code);
  const auto call = std::find_if(places.begin(), places.end(),
                                 [](const CodePlace& place) { return place.own_code; });
  REQUIRE(call != places.end());
  CHECK(std::prev(call)->function == callee);
  CHECK(image.place_of(waits.back().begin).function == caller);
  CHECK(image.place_of(waits.back().begin).line == line_marked(file, "waits"));
}

TEST_CASE("random damage gives a refusal, or an image whose lines lie in its flash") {
  std::mt19937 random(1);
  int loaded = 0;
  int refused = 0;
  for (const std::string& whole : {built("lines.elf"), built("inlined.elf"), built("lines.hex")}) {
    for (int round = 0; round < 200; ++round) {
      std::string bytes = whole;
      for (int change = 0; change <= round % 20; ++change) {
        bytes[random() % bytes.size()] = static_cast<char>(random());
      }
      try {
        const Image image = parse(bytes);
        const std::vector<LineRange> ranges = image.line_ranges();
        REQUIRE(std::all_of(ranges.begin(), ranges.end(), [&](const LineRange& range) {
          return range.begin < range.end && range.end <= image.flash.size();
        }));
        REQUIRE_FALSE(image.place_of(random() % image.flash.size()).text().empty());
        ++loaded;
      } catch (const InputError&) {
        ++refused;
      }
    }
  }
  CHECK(loaded > 100);
  CHECK(refused > 100);
}

}  // namespace
}  // namespace avrhil
