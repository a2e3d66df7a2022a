#include "harness/config/boot_keys.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "harness/support/arduino_folder.hpp"
#include "harness/support/shipped.hpp"
#include "simulator/board/boards.hpp"
#include "simulator/board/programming.hpp"
#include "simulator/image/bootloader_image.hpp"
#include "simulator/mcu/chips/fuses.hpp"
#include "simulator/mcu/mcu.hpp"
#include "simulator/support/error.hpp"

namespace avrhil {
namespace {

using Kind = document::Value::Kind;

Image read_own_bootloader(const BoardDescription& description, const Limits& limits) {
  const Pinout& pinout = description.pinout;
  const std::string& name = pinout.board.empty() ? pinout.mcu : pinout.board;
  const BoardSpec* board = find_board_spec(name);
  if (board == nullptr || board->bootloaders.empty()) {
    throw InputError(fmt::format(
        "Debian's Arduino core has no bootloader for the {}; give the path of a HEX file instead",
        name));
  }
  const auto& choices = board->bootloaders;
  const auto chosen = std::ranges::find(choices, description.clock, &BoardSpec::Bootloader::clock);
  if (chosen == choices.end()) {
    throw InputError(fmt::format(
        "the bootloader of the {} is built for {:g} MHz; for {:g} MHz, give the path of a HEX file",
        name, choices.front().clock / 1e6, description.clock / 1e6));
  }
  const std::filesystem::path file = arduino_folder() / "bootloaders" / chosen->file;
  std::error_code ignored;
  if (!std::filesystem::exists(file, ignored)) {
    throw InputError(file.string() +
                     " is not there; install the package arduino-core-avr, or set "
                     "AVRHIL_ARDUINO_DIR");
  }
  const std::filesystem::path rebuilt = shipped_bootloaders() / file.filename();
  return read_bootloader_image(std::filesystem::exists(rebuilt, ignored) ? rebuilt : file,
                               chip_facts(pinout.mcu).flash_bytes, limits);
}

std::shared_ptr<const Image> read_bootloader(const document::Value& key,
                                             const std::filesystem::path& folder,
                                             const Limits& limits,
                                             const BoardDescription& description) {
  if (key.kind != Kind::flag && key.kind != Kind::text) {
    key.refuse("true, false or the path of a HEX file");
  }
  if (key.kind == Kind::flag && !key.as_flag()) {
    return nullptr;
  }
  const std::string file = key.kind == Kind::text ? key.as_path() : "";
  try {
    auto image = std::make_shared<Image>(
        key.kind == Kind::flag
            ? read_own_bootloader(description, limits)
            : read_bootloader_image(folder / file, chip_facts(description.pinout.mcu).flash_bytes,
                                    limits));
    check_bootloader_fits(*image, description.pinout.mcu);
    return image;
  } catch (const InputError& error) {
    throw InputError(key.origin, error.what());
  }
}

FuseDescription read_fuses(const document::Value& key, const std::string& chip) {
  if (!chip_facts(chip).notice.empty()) {
    throw InputError(key.origin, "fuses are not modelled on an " + chip +
                                     ", which runs on simavr's own peripherals");
  }
  if (key.kind == Kind::text && key.text == "image") {
    return {.follows_image = true};
  }
  if (!key.is_table()) {
    key.refuse("\"image\" or a table such as { low = 0x62 }");
  }
  const std::array<std::string, 4> names{"low", "high", "extended", "lock"};
  std::vector<std::string> allowed(names.begin(), names.begin() + Fuses(chip).count());
  allowed.push_back(names.back());
  key.allow_only(allowed, "fuses, on an " + chip + ",");
  FuseDescription fuses;
  for (std::size_t index = 0; index < names.size(); ++index) {
    if (const document::Value* byte = key.find(names.at(index))) {
      fuses.bytes.at(index) = byte->as_whole_number(0, 0xff);
    }
  }
  return fuses;
}

}  // namespace

void read_boot_keys(const document::Value& document, const std::filesystem::path& folder,
                    const Limits& limits, BoardDescription& description) {
  if (const document::Value* bootloader = document.find("bootloader")) {
    description.bootloader = read_bootloader(*bootloader, folder, limits, description);
  }
  if (const document::Value* fuses = document.find("fuses")) {
    description.fuses = read_fuses(*fuses, description.pinout.mcu);
  }
}

}  // namespace avrhil
