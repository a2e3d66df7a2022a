#include "harness/compile/toolchain.hpp"

#include <fmt/core.h>
#include <re2/re2.h>

#include <algorithm>
#include <cstdlib>

#include "harness/compile/digest.hpp"
#include "harness/compile/words.hpp"
#include "harness/host/environment.hpp"
#include "harness/support/arduino_folder.hpp"
#include "simulator/board/boards.hpp"
#include "simulator/support/error.hpp"

namespace avrhil {
namespace {

namespace fs = std::filesystem;

std::vector<std::string> arduino_flags(const Toolchain& toolchain, const Pinout& pinout) {
  const std::string& name = pinout.board.empty() ? pinout.mcu : pinout.board;
  const BoardSpec* board = find_board_spec(name);
  if (board == nullptr || board->arduino.variant.empty()) {
    std::vector<std::string> names;
    for (const BoardSpec& each : board_specs()) {
      if (!each.arduino.variant.empty()) {
        names.emplace_back(each.target());
      }
    }
    throw InputError(fmt::format(
        "the Arduino core has no pins for {}, and no core that has is installed; sketches build "
        "for {}, attiny25, attiny45, attiny85",
        name, list_choices(names)));
  }
  if (!fs::exists(toolchain.arduino / "cores/arduino/Arduino.h")) {
    throw InputError(toolchain.arduino.string(),
                     "the Arduino core is not there; install the package arduino-core-avr, or set "
                     "AVRHIL_ARDUINO_DIR");
  }
  // Debian's core does not compile without DECIMAL_DIG.
  std::vector<std::string> flags{
      "-DARDUINO=10819",
      fmt::format("-DARDUINO_{}", board->arduino.macro),
      "-DARDUINO_ARCH_AVR",
      "-DDECIMAL_DIG=__DECIMAL_DIG__",
      "-I" + (toolchain.arduino / "cores/arduino").string(),
      "-I" + (toolchain.arduino / "variants" / board->arduino.variant).string()};
  if (!board->arduino.usb_product.empty()) {
    append(flags,
           {"-DUSB_VID=0x2341", fmt::format("-DUSB_PID={:#x}", board->arduino.usb_product_id),
            fmt::format("-DUSB_PRODUCT=\"{}\"", board->arduino.usb_product)});
  }
  return flags;
}

// A compiler's own files are in a folder that is named after its release, such as 14.2.0.
std::vector<fs::path> release_folders(const Toolchain& toolchain) {
  std::error_code ignored;
  return {fs::directory_iterator(toolchain.programs.parent_path() / "lib/gcc/avr", ignored), {}};
}

std::optional<int> oldest_release(const Toolchain& toolchain) {
  std::optional<int> oldest;
  for (const fs::path& folder : release_folders(toolchain)) {
    const int release = static_cast<int>(std::strtol(folder.filename().c_str(), nullptr, 10));
    oldest = std::min(release, oldest.value_or(release));
  }
  return oldest;
}

// Two slips that do no harm in the Arduino IDE, whose avr-gcc is 7.3. Since release 8, a C++
// function that lacks its return statement runs on into other code, unless unreachable code is
// being checked. Since release 10, `while (lost) {}` is taken to end, and is removed.
std::vector<std::string> flags_for_old_habits(std::optional<int> oldest) {
  std::vector<std::string> flags;
  if (oldest >= 8) {
    append(flags, {"-fsanitize=unreachable", "-fsanitize-undefined-trap-on-error"});
  }
  if (oldest >= 10) {
    flags.emplace_back("-fno-finite-loops");
  }
  return flags;
}

// The newest standard that the compiler knows stands in for a later one.
std::string known_standard(std::string flag, std::optional<int> release) {
  static const RE2 late_cpp(R"(\+\+(17|2\w)$)");
  static const RE2 late_c(R"((c|gnu)(17|18|2\w)$)");
  if (release < 8) {
    RE2::Replace(&flag, late_cpp, "++1z");
    RE2::Replace(&flag, late_c, "\\111");
  }
  return flag;
}

// Gives a flag to the tools that take it. `compiling` is the list for the languages that it is for.
void add_flag(CompilerFlags& flags, std::vector<std::string>& compiling, const std::string& flag,
              std::optional<int> release) {
  if (flag.starts_with("-I")) {
    flags.include_folders.push_back(flag.substr(2));
  } else if (flag.starts_with("-include")) {
    flags.forced_headers.push_back(flag.substr(8));
  } else if (flag.starts_with("-l") || flag.starts_with("-Wl,-l")) {
    flags.libraries.push_back(flag);
  } else if (flag.starts_with("-Wl,") || flag.starts_with("-no")) {
    flags.link.push_back(flag);
  } else if (flag.starts_with("-std=") && &compiling == &flags.common) {
    (flag.find("++") != std::string::npos ? flags.cpp : flags.c)
        .push_back(known_standard(flag, release));
  } else if (flag.starts_with("-std=")) {
    compiling.push_back(known_standard(flag, release));
  } else {
    compiling.push_back(flag);
    // With LTO it is the linker that makes the code.
    if (&compiling == &flags.common && !flag.starts_with("-D") && !flag.starts_with("-U")) {
      flags.link.push_back(flag);
    }
  }
}

void add_core(CompilerFlags& flags, const Toolchain& toolchain, const FlagRequest& request,
              std::optional<int> release) {
  if (!request.other_core) {
    flags.core.folder = toolchain.arduino / "cores/arduino";
    append(flags.common, arduino_flags(toolchain, request.board.pinout));
    return;
  }
  flags.core = *request.other_core;
  append(flags.common, {"-DARDUINO=10819", "-DARDUINO_ARCH_AVR", "-DDECIMAL_DIG=__DECIMAL_DIG__",
                        "-I" + flags.core.folder.string(), "-I" + flags.core.variant.string()});
  for (const std::string& flag : flags.core.flags) {
    add_flag(flags, flags.common, flag, release);
  }
}

void add_wanted_flags(CompilerFlags& flags, const FlagRequest& request,
                      std::optional<int> release) {
  const ProjectFlags& project = request.project;
  for (const std::string& flag : project.removed) {
    for (auto* list : {&flags.common, &flags.cpp, &flags.link}) {
      remove_flag(*list, flag);
    }
  }
  // Left to itself, avr-gcc 5.4 would go back to 1998.
  if (flags.cpp.empty() || !flags.cpp.front().starts_with("-std=")) {
    flags.cpp.insert(flags.cpp.begin(), "-std=gnu++14");
  }
  for (const auto& [wanted, compiling] :
       {std::pair(&project.added, &flags.common), std::pair(&project.for_c, &flags.c),
        std::pair(&project.for_cpp, &flags.cpp),
        std::pair(&project.for_own_sources, &flags.for_own_sources)}) {
    for (const std::string& flag : *wanted) {
      add_flag(flags, *compiling, flag, release);
    }
  }
  for (const std::string& flag : request.board.build_flags) {
    add_flag(flags, flags.common, flag, release);
    // The later lists would otherwise have the last word.
    if (!flags.common.empty() && flags.common.back() == flag) {
      flags.c.push_back(flag);
      flags.cpp.push_back(flag);
      flags.for_own_sources.push_back(flag);
    }
  }
  if (request.debug) {
    for (auto* list : {&flags.common, &flags.c, &flags.cpp, &flags.for_own_sources, &flags.link}) {
      std::erase(*list, "-flto");
    }
  }
}

}  // namespace

Toolchain find_toolchain() {
  const auto compiler = find_program("avr-gcc");
  if (!compiler) {
    throw InputError(
        "building a source needs avr-gcc, which is not on PATH; install the packages gcc-avr and "
        "avr-libc");
  }
  return {compiler->parent_path(), arduino_folder()};
}

std::vector<fs::path> Toolchain::folders() const {
  std::vector<fs::path> needed{arduino, "/lib64", "/usr/lib64"};
  for (const char* name : {"avr-gcc", "avr-g++", "avr-gcc-ar", "avr-ar"}) {
    needed.push_back(programs / name);
  }
  // The last is in avrhil's archive, whose programs bring their own C library.
  for (const char* name : {"avr", "lib/avr", "lib/gcc/avr", "libexec/gcc/avr", "lib/loader"}) {
    needed.push_back(programs.parent_path() / name);
  }
  // The loader and the shared libraries, as in /lib/x86_64-linux-gnu.
  std::error_code ignored;
  for (const fs::path& entry : fs::directory_iterator("/lib", ignored)) {
    const std::string name = entry.filename().string();
    if (name.find("-linux-gnu") != std::string::npos || name.starts_with("ld-")) {
      needed.push_back(entry);
    }
  }
  std::erase_if(needed, [&](const fs::path& path) { return !fs::exists(path, ignored); });
  return needed;
}

// A sketch gets the flags of the core's platform.txt, but DWARF where -g would give stabs.
CompilerFlags compiler_flags(const Toolchain& toolchain, const FlagRequest& request) {
  const std::optional<int> release = oldest_release(toolchain);
  CompilerFlags flags;
  flags.common = {"-mmcu=" + request.board.pinout.mcu,
                  fmt::format("-DF_CPU={:.0f}L", request.board.clock),
                  "-Os",
                  "-w",
                  "-gdwarf-4",
                  "-ffunction-sections",
                  "-fdata-sections",
                  "-fmax-errors=10"};
  // What avr-gcc 5.4 takes and 14 refuses: implicit declarations, and a variable that a header
  // defines. The older one only warns that -fpermissive is not for C.
  flags.c = {"-std=gnu11", "-fpermissive", "-fcommon"};
  flags.link = {flags.common.front(), "-Os", "-w", "-gdwarf-4", "-Wl,--gc-sections"};
  flags.cpp = {request.uses_arduino ? "-std=gnu++11" : "-std=gnu++14", "-fpermissive",
               "-fno-exceptions", "-fno-threadsafe-statics", "-Wno-error=narrowing"};
  append(flags.cpp, flags_for_old_habits(release));
  if (request.uses_arduino) {
    add_core(flags, toolchain, request, release);
    flags.common.emplace_back("-flto");
    flags.link.emplace_back("-flto");
  }
  // Later releases need it to mark where statements begin.
  if (request.is_hurried && !request.debug && release < 8) {
    flags.common.emplace_back("-fno-var-tracking-assignments");
    flags.link.push_back(flags.common.back());
  }
  add_wanted_flags(flags, request, release);
  for (const std::string& flag : flags.common) {
    if (flag.starts_with("-I")) {
      flags.system_folders.emplace_back(flag.substr(2));
    }
  }
  const fs::path prefix = toolchain.programs.parent_path();
  flags.system_folders.insert(flags.system_folders.end(),
                              {prefix / "lib/avr/include", prefix / "avr/include"});
  for (const fs::path& folder : release_folders(toolchain)) {
    flags.system_folders.insert(flags.system_folders.end(),
                                {folder / "include", folder / "include-fixed"});
  }
  Digest key;
  for (const auto* list : {&flags.common, &flags.c, &flags.cpp}) {
    for (const std::string& flag : *list) {
      key.add(flag);
    }
    key.add("");
  }
  flags.key = key.text();
  return flags;
}

}  // namespace avrhil
