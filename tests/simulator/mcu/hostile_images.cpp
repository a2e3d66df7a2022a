// Runs seeded random flash images, and damaged copies of real image files, built with sanitizers.
// Each must end in a result or a refusal. usage: hostile_images COUNT
#include <fmt/core.h>
#include <sanitizer/lsan_interface.h>

#include <array>
#include <cstdlib>
#include <optional>
#include <random>

#include "simulator/support/error.hpp"
#include "simulator/support/text_file.hpp"
#include "tests/simulator/mcu/program_generator.hpp"
#include "tests/simulator/mcu/rig.hpp"

namespace avrhil::testing {
namespace {

using namespace std::chrono_literals;

void run(const std::shared_ptr<const Image>& image, const Pinout& pinout) {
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

void try_flash_images(int count) {
  const std::array<const char*, 8> chips{"atmega328p", "atmega2560", "atmega328p", "atmega2560",
                                         "atmega328p", "atmega168",  "attiny85",   "atmega32"};
  for (int seed = 0; seed < count; ++seed) {
    // simavr's own peripherals, which the last two chips run on, leak a few bytes.
    std::optional<__lsan::ScopedDisabler> leaks_ignored;
    if (seed % chips.size() >= chips.size() - 2) {
      leaks_ignored.emplace();
    }
    std::mt19937 random(seed);
    const Pinout pinout = chip_pinout(chips[seed % chips.size()]);
    run(image_of(random_flash(random, chip_facts(pinout.mcu).flash_bytes / 2)), pinout);
  }
  fmt::print("{} random flash images ran\n", count);
}

bool try_damaged_files(int count, const std::string& name) {
  const std::string whole =
      read_file_bytes(AVRHIL_BUILD_DIR "/tests/firmware/chip/" + name, 1 << 20, "");
  int refused = 0;
  for (int seed = 0; seed < count; ++seed) {
    std::mt19937 random(seed);
    try {
      const auto image =
          std::make_shared<Image>(parse_image(damaged(whole, random, whole[0] == ':'), name));
      image->line_ranges();
      run(image, board_pinout("uno"));
    } catch (const InputError&) {
      ++refused;
    }
  }
  fmt::print("{} damaged copies of {}: {} refused, {} ran\n", count, name, refused,
             count - refused);
  return refused > 0;
}

}  // namespace
}  // namespace avrhil::testing

int main(int count, char** arguments) {
  using namespace avrhil::testing;
  const int images = count > 1 ? std::atoi(arguments[1]) : 300;
  try_flash_images(images);
  return try_damaged_files(images, "faults.elf") && try_damaged_files(images, "faults.hex") ? 0 : 1;
}
