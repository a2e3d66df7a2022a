#include <fmt/core.h>

#include "simulator/board/board.hpp"
#include "simulator/board/programming.hpp"
#include "simulator/mcu/chips/compiler_name.hpp"
#include "simulator/support/error.hpp"

namespace avrhil {
namespace {

// "atmega328p" and "atmega328" differ only in the power that they draw.
std::string_view model_of(std::string_view chip) {
  return chip.substr(0, chip.find_last_of("0123456789") + 1);
}

// avr6 code keeps three-byte return addresses; from avr100 on the instruction set is another.
bool suits(int architecture, const ChipFacts& chip) {
  const bool is_avr6 = chip.flash_bytes > 128 * 1024;
  return architecture == 0 || (architecture < 100 && (architecture == 6) == is_avr6);
}

}  // namespace

void check_image_fits(const Image& image, const BoardDescription& description) {
  const ChipFacts& chip = chip_facts(description.pinout.mcu);
  const bool is_other_model = !image.mcu.empty() && model_of(image.mcu) != model_of(chip.name);
  if (is_other_model || !suits(image.architecture, chip)) {
    throw InputError(
        image.path,
        fmt::format("built for {}, but the board has an {}; build with -mmcu={}, or name the right "
                    "board in the board file",
                    is_other_model ? "an " + image.mcu : fmt::format("avr{}", image.architecture),
                    chip.name, compiler_name(chip.name)));
  }
  const auto check_size = [&](const char* memory, std::size_t needed, std::uint32_t there) {
    if (needed > there) {
      throw InputError(image.path, fmt::format("needs {} bytes of {}, but an {} has {}", needed,
                                               memory, chip.name, there));
    }
  };
  check_size("flash", image.flash.size(), chip.flash_bytes);
  if (const auto room = room_below_bootloader(description); room && image.flash.size() > *room) {
    throw InputError(image.path,
                     fmt::format("needs {} bytes of flash, but the bootloader leaves {}",
                                 image.flash.size(), *room));
  }
  check_size("EEPROM", image.eeprom.size(), chip.eeprom_bytes);
  if (const Variable* end = image.find_variable("_end"); end && end->address > chip.ram_start) {
    check_size("RAM", end->address - chip.ram_start, chip.ram_bytes);
  }
}

}  // namespace avrhil
