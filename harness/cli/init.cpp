// avrhil init: a board file and a first scenario that fit the firmware in a folder.
#include <fmt/core.h>

#include "harness/cli/command.hpp"
#include "harness/cli/firmware.hpp"
#include "harness/cli/shared_options.hpp"
#include "harness/cli/source_options.hpp"
#include "harness/config/board_toml.hpp"
#include "harness/host/output_file.hpp"
#include "harness/result/result.hpp"
#include "harness/starter/find_firmware.hpp"
#include "harness/starter/starter_files.hpp"
#include "harness/support/escape.hpp"
#include "harness/support/shipped.hpp"
#include "simulator/board/boards.hpp"
#include "simulator/support/error.hpp"
#include "simulator/support/text_file.hpp"

namespace avrhil {
namespace {

namespace fs = std::filesystem;

void say(const std::string& line) {
  fmt::print("{}\n", printable_line(line));
}

bool is_taken(const fs::path& path) {
  std::error_code ignored;
  return fs::exists(fs::symlink_status(path, ignored));
}

void write_new(const fs::path& path, const std::string& text) {
  if (is_taken(path)) {
    say("kept   " + path.lexically_normal().string());
    return;
  }
  write_file(path, text);
  say("wrote  " + path.lexically_normal().string());
}

FirmwareReference guess_firmware(const fs::path& folder) {
  const std::vector<fs::path> found = find_firmware(folder);
  if (found.empty()) {
    say("There is no firmware here yet, so the board file names the shipped Simon game.");
    return {"demo:simon"};
  }
  say("Using " + found.front().string() + (found.size() > 1 ? "; --firmware names another." : "."));
  return {found.front().string()};
}

// An ELF says which chip it is for. Of a HEX, only its size is known.
Pinout guess_pinout(const FirmwareReference& firmware, const Limits& limits) {
  const std::string extension = lower_case(firmware.path().extension().string());
  if (extension != ".elf" && extension != ".hex") {
    return default_pinout();
  }
  const Image image = read_image(firmware.path(), limits);
  for (const std::string& name : board_names()) {
    Pinout pinout = board_pinout(name);
    if (image.mcu.empty() ? image.flash.size() <= chip_facts(pinout.mcu).flash_bytes
                          : image.mcu == pinout.mcu) {
      return pinout;
    }
  }
  return image.mcu.empty() ? default_pinout() : chip_pinout(image.mcu);
}

std::string name_from(const fs::path& folder, const FirmwareReference& firmware) {
  return demo_name(firmware.name)
             ? firmware.name
             : fs::proximate(fs::absolute(firmware.name), fs::absolute(folder)).string();
}

int init(const Arguments& arguments) {
  const fs::path folder = arguments.text("DIR").value_or(".");
  std::optional<FirmwareReference> firmware;
  if (const auto name = arguments.text("--firmware")) {
    firmware = {*name};
  }

  const BuildOptions build = read_build_options(arguments);
  BoardFile board;
  std::string board_text;
  std::shared_ptr<const Image> image;
  if (const std::optional<fs::path> existing = find_board_file(folder)) {
    board = read_board_file(*existing, build.limits);
    image = load_image(choose_firmware(board, firmware), board.description, build);
  } else {
    firmware = firmware ? *firmware : guess_firmware(folder);
    const auto target = arguments.text("--target");
    const BoardDescription bare{target ? target_pinout(*target)
                                       : guess_pinout(*firmware, build.limits)};
    image = load_image(*firmware, bare, build);
    // The parts of a shipped game need no guessing, and have their proper names.
    const std::optional<std::string> game = target ? std::nullopt : demo_name(firmware->name);
    board_text = game ? read_text_file(shipped_suite(*game) / "board.toml")
                      : starter_board(bare.pinout, name_from(folder, *firmware),
                                      find_pins_in_use(bare, image));
    board = parse_board_toml(board_text, folder / "board.toml");
  }
  const FirstSigns signs = find_first_signs(board.description, image);

  write_new(board.path, board_text);
  write_new(folder / "starts.lua", starter_scenario(signs));
  write_new(folder / ".luarc.json", starter_editor_settings(shipped_definitions()));
  if (!signs.fault.empty()) {
    say("The scenario will fail, because the firmware does: " + signs.fault);
  }
  fmt::print("\nNext: avrhil run {}\n", shell_word(folder.string()));
  return exit_passed;
}

Command init_command() {
  Command command{
      .name = "init",
      .summary = "Write a board file and a first scenario",
      .description =
          "It finds the firmware in DIR, runs it for a few simulated seconds, and writes "
          "board.toml and starts.lua from what it saw, with a .luarc.json for your editor. "
          "It overwrites nothing.",
      .options = {{.name = "DIR", .help = "The suite's folder (default: this one)"},
                  {"--firmware", "FILE", "The image or source, if it is elsewhere"},
                  {.name = "--target",
                   .value = "BOARD",
                   .help = "A board or a chip (default: what the image says, or uno)",
                   .choices = board_names()}},
      .examples = {{"avrhil init tests --firmware build/game.elf",
                    "Start a suite in a folder of its own."}},
      .run = init};
  for (const std::vector<Option>& shared : {source_options(), limit_options()}) {
    command.options.insert(command.options.end(), shared.begin(), shared.end());
  }
  return command;
}

const AddCommand init_added(60, init_command);

}  // namespace
}  // namespace avrhil
