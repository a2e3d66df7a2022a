// Runs seeded random flash images, and damaged copies of real image files, built with sanitizers.
// Each must end in a result or a refusal, and enough of each kind must run for that to mean
// something. usage: hostile_images COUNT
#include <fmt/core.h>
#include <sanitizer/lsan_interface.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <optional>
#include <random>

#include "simulator/mcu/cpu/translate/code_memory.hpp"
#include "simulator/support/error.hpp"
#include "simulator/support/text_file.hpp"
#include "tests/simulator/mcu/instruction_soup.hpp"
#include "tests/simulator/mcu/program_generator.hpp"
#include "tests/simulator/mcu/rig.hpp"

namespace avrhil::testing {
namespace {

using namespace std::chrono_literals;

// Returns whether the program got anywhere, which is to run 20 different instructions of its own.
bool run(const std::shared_ptr<const Image>& image, const Pinout& pinout) {
  Rig rig(image, pinout);
  rig.allow_every_fault();
  rig.serial().send("rwe0");
  rig.run_for(1ms);
  rig.driver("PB2").set(Level::driven(false));
  rig.reset();
  rig.run_for(200us);
  rig.power_cycle();
  rig.run_for(200us);
  for (const Fault& fault : rig.diagnostics().faults()) {
    image->place_of(fault.address);
  }
  rig.mcu().callers();
  rig.memory_use();
  const std::vector<bool>& executed = rig.chip_memory().executed;
  const auto in_image = static_cast<std::ptrdiff_t>(image->flash.size() / 2);
  return std::count(executed.begin(), executed.begin() + in_image, true) >= 20;
}

// Pure noise mostly jumps about, so two kinds in three are steered: at the I/O registers, or at
// the loops that fast-forward takes up.
std::vector<std::uint16_t> random_flash(std::mt19937& random, std::uint32_t words) {
  const auto word = [&random] { return static_cast<std::uint16_t>(random()); };
  std::vector<std::uint16_t> flash;
  const unsigned kind = random() % 3;
  if (kind == 0) {
    flash = generate_program(random());
    for (int change = 0; change < 8; ++change) {
      flash[random() % flash.size()] = word();
    }
  }
  while (kind != 0 && flash.size() < words) {
    if (kind == 1 || random() % 40 == 0) {
      flash.push_back(word());
    } else {
      // ldi r16, any; then sts or lds at a register
      flash.push_back(0xe000 | (word() & 0x0f0f));
      flash.push_back(random() % 5 == 0 ? 0x9100 : 0x9300);
      flash.push_back(0x20 + word() % 0x120);
    }
  }
  flash.resize(std::min<std::size_t>(flash.size(), words));
  return flash;
}

std::string damaged(std::string bytes, std::mt19937& random, bool is_text) {
  for (unsigned changes = 1 + random() % 6; changes > 0 && !bytes.empty(); --changes) {
    // An ELF file's tables are at its two ends.
    const std::size_t near_end = random() % std::min<std::size_t>(bytes.size(), 700);
    const std::array<std::size_t, 3> places{random() % bytes.size(), near_end % 160,
                                            bytes.size() - 1 - near_end};
    const std::size_t place = places[random() % places.size()];
    if (random() % 12 == 0) {
      bytes.resize(place);
    } else {
      bytes[place] = is_text ? "0123456789ABCDEF:\n"[random() % 18] : static_cast<char>(random());
    }
  }
  return bytes;
}

// Changes bytes of a few records and gives each its right checksum, which lets the damage through
// to the loader and the chip.
std::string damaged_with_checksums(std::string text, std::mt19937& random) {
  for (unsigned changes = 1 + random() % 6; changes > 0; --changes) {
    const std::size_t start = text.rfind(':', random() % text.size()) + 1;
    const std::size_t checksum = text.find_first_of("\r\n", start) - 2;
    // The address and the type, in bytes 1 to 3, get a share of their own.
    const std::size_t byte =
        random() % 8 == 0 ? 1 + random() % 3 : random() % (checksum - start) / 2;
    const unsigned value = random() % (byte == 3 ? 6 : 256);
    const auto change = [&text](std::size_t place, unsigned to) {
      text.replace(place, 2, fmt::format("{:02X}", to % 256));
    };
    const auto at = [&text](std::size_t place) {
      return std::stoul(text.substr(place, 2), {}, 16);
    };
    change(checksum, at(checksum) + at(start + 2 * byte) - value);
    change(start + 2 * byte, value);
  }
  return text;
}

bool is_enough(int some, int count, int percent, const std::string& what) {
  fmt::print("{} of {} {}; {} % must\n", some, count, what, percent);
  return some > 0 && 100LL * some >= 1LL * percent * count;
}

bool try_flash_images(int count) {
  const std::array<const char*, 10> chips{"atmega328p", "atmega2560", "atmega328p", "atmega1284p",
                                          "atmega8",    "atmega128",  "attiny85",   "atmega32",
                                          "attiny84",   "atmega1281"};
  int ran = 0;
  for (int seed = 0; seed < count; ++seed) {
    // simavr's own peripherals, which the last two chips run on, leak a few bytes.
    std::optional<__lsan::ScopedDisabler> leaks_ignored;
    if (seed % chips.size() >= chips.size() - 2) {
      leaks_ignored.emplace();
    }
    std::mt19937 random(seed);
    const Pinout pinout = chip_pinout(chips[seed % chips.size()]);
    const auto image = image_of(random_flash(random, chip_facts(pinout.mcu).flash_bytes / 2));
    ran += run(image, pinout) ? 1 : 0;
  }
  return is_enough(ran, count, 50, "random flash images ran");
}

// Damaged loops, which run long enough to become host code, on a chip of each size of memory.
bool try_translated_images(int count) {
  const std::array<const char*, 4> chips{"atmega328p", "atmega2560", "attiny85", "atmega1284p"};
  int translated = 0;
  for (int seed = 0; seed < count; ++seed) {
    std::mt19937 random(seed);
    const std::string chip = chips[seed % chips.size()];
    std::vector<std::uint16_t> flash = generate_soup(seed, chip == "atmega2560");
    for (unsigned changes = 1 + random() % 4; changes > 0; --changes) {
      flash[flash.size() - 1 - random() % 60] = static_cast<std::uint16_t>(random());
    }
    Rig rig(image_of(flash), chip_pinout(chip));
    rig.allow_every_fault();
    for (int round = 0; round < 4; ++round) {
      rig.run_for(1ms);
      // Code that is hot by now gets pointers and a stack that it has never had.
      for (const std::uint32_t address : {26, 27, 28, 29, 30, 31, 0x5b, 0x5c, 0x5d, 0x5e}) {
        if (round > 0 && random() % 4 == 0) {
          rig.mcu().poke(address, static_cast<std::uint8_t>(random() % 2 * 0xff | random()));
        }
      }
    }
    translated += rig.chip_memory().translated_cycles > 0 ? 1 : 0;
  }
  return !translate::host_is_served ||
         is_enough(translated, count, 30, "damaged loops ran as host code");
}

bool try_damaged_files(int count, const std::string& name) {
  const std::string whole =
      read_file_bytes(AVRHIL_BUILD_DIR "/tests/firmware/chip/" + name, 1 << 20, "");
  const bool is_hex = whole[0] == ':';
  int refused = 0;
  int ran = 0;
  for (int seed = 0; seed < count; ++seed) {
    std::mt19937 random(seed);
    const std::string bytes = is_hex && seed % 3 != 0 ? damaged_with_checksums(whole, random)
                                                      : damaged(whole, random, is_hex);
    try {
      const auto image = std::make_shared<Image>(parse_image(bytes, name));
      image->line_ranges();
      image->kind_of({});
      ran += run(image, board_pinout("uno")) ? 1 : 0;
    } catch (const InputError&) {
      ++refused;
    }
  }
  return is_enough(refused, count, 10, "damaged copies of " + name + " were refused") &&
         is_enough(ran, count, 20, "damaged copies of " + name + " ran");
}

}  // namespace
}  // namespace avrhil::testing

int main(int count, char** arguments) {
  using namespace avrhil::testing;
  const int images = count > 1 ? std::atoi(arguments[1]) : 300;
  const bool passed = try_flash_images(images) && try_translated_images(images) &&
                      try_damaged_files(images, "faults.elf") &&
                      try_damaged_files(images, "faults.hex");
  return passed ? 0 : 1;
}
