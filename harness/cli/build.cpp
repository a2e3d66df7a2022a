#include <fmt/core.h>

#include <algorithm>

#include "harness/cli/command.hpp"
#include "harness/cli/shared_options.hpp"
#include "harness/cli/source_options.hpp"
#include "harness/compile/builder.hpp"
#include "harness/compile/firmware.hpp"
#include "harness/compile/target.hpp"
#include "harness/config/board_file.hpp"
#include "harness/config/wokwi/project.hpp"
#include "harness/host/output_file.hpp"
#include "harness/support/escape.hpp"
#include "simulator/board/board.hpp"
#include "simulator/board/boards.hpp"

namespace avrhil {
namespace {

BuildTarget read_target(const Arguments& arguments, const Limits& limits) {
  if (const auto board = arguments.text("--board")) {
    if (arguments.has("--target")) {
      throw InputError("--target and --board both say what to build for; give one of them");
    }
    return target_of(read_board_file(*board, limits).description);
  }
  const std::filesystem::path source = arguments.texts("SOURCE").front();
  std::error_code ignored;
  const auto folder =
      std::filesystem::is_directory(source, ignored) ? source : source.parent_path();
  if (!arguments.has("--target") && !std::filesystem::exists(folder / "platformio.ini", ignored)) {
    if (const std::optional<BoardDescription> board = wokwi::find_chip_in(folder, limits)) {
      return target_of(*board);
    }
  }
  return {arguments.text("--target")};
}

// The linker defines __data_start only for a program that copies initial values.
std::uint32_t variable_bytes(const Image& image) {
  const Variable* end = image.find_variable("_end");
  if (end == nullptr) {
    return 0;
  }
  std::uint32_t start = end->address;
  for (const Variable& variable : image.variables) {
    if (variable.size > 0 || variable.name == "__data_start" || variable.name == "_edata") {
      start = std::min(start, variable.address);
    }
  }
  return end->address - start;
}

int build(const Arguments& arguments) {
  const BuildOptions options = read_build_options(arguments);
  const std::string source = arguments.texts("SOURCE").front();
  const std::string output = arguments.texts("--output").front();
  if (lower_case(output).ends_with(".hex") || is_source(output)) {
    throw InputError(output, "--output takes the name of an ELF file, such as firmware.elf");
  }
  check_writable(output);
  const BuildTarget target = read_target(arguments, options.limits);
  SourceTree tree = read_source(source, options.limits);
  if (!find_project(tree).image.empty()) {
    throw InputError(source, "holds an image but no source; avrhil run takes it as it is");
  }
  // None may stand in for a source that does not build.
  for (const std::string& image : tree.names_of(FileKind::image)) {
    tree.files.erase(image);
  }
  const BuiltImage built = Builder(options).build(tree, target);
  const Image image = parse_image(built.bytes, source);
  check_image_fits(image, built.board);
  write_file(output, built.bytes);
  for (const std::string& note : built.notes) {
    fmt::print(stderr, "avrhil: note: {}\n", note);
  }
  for (const std::string& warning : built.warnings) {
    fmt::print(stderr, "avrhil: warning: {}\n", warning);
  }
  fmt::print("{}: {} at {:g} MHz, {} bytes of flash, {} bytes of variables\n",
             printable_line(output), built.board.pinout.mcu, built.board.clock / 1e6,
             image.flash_used, variable_bytes(image));
  return exit_passed;
}

Command build_command() {
  Command command{
      .name = "build",
      .summary = "Compile a sketch or a C or C++ project to an ELF file",
      .description =
          "It takes an Arduino sketch, a project of PlatformIO, Microchip Studio or Eclipse, a "
          "folder of C, C++ or assembly, or a zip of one of these. The compiler runs in a sandbox, "
          "and a sketch gets the Arduino IDE's flags.",
      .options = {{.name = "SOURCE", .help = "A file, a folder or a zip", .is_required = true},
                  {.name = "--output",
                   .value = "FILE",
                   .help = "The ELF file to write",
                   .letter = 'o',
                   .is_required = true},
                  {.name = "--target",
                   .value = "NAME",
                   .help = "A board or a chip (default: as the project says, or uno)",
                   .choices = board_names()},
                  {"--board", "FILE", "Build for the chip and the clock of this board file"}},
      .examples = {{"avrhil build Game.ino -o game.elf", "Build a sketch for an Uno."},
                   {"avrhil build game.zip -o game.elf --target mega --libraries libs",
                    "Build a zip for a Mega, with the libraries in the folder libs."}},
      .run = build};
  for (const auto& more : {source_options(), limit_options()}) {
    command.options.insert(command.options.end(), more.begin(), more.end());
  }
  return command;
}

const AddCommand build_added(30, build_command);

}  // namespace
}  // namespace avrhil
