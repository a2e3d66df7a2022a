// Where avr-gcc and the Arduino core are, and the flags that they are given.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "harness/compile/project_flags.hpp"
#include "simulator/board/board_description.hpp"

namespace avrhil {

struct Toolchain {
  std::filesystem::path programs;  // the folder of avr-gcc
  std::filesystem::path arduino;   // the folder of cores/, variants/ and libraries/

  // What a compiler has to read. Not all of /usr, where rubrics and solutions may be installed.
  std::vector<std::filesystem::path> folders() const;
};

// avr-gcc from PATH, and $AVRHIL_ARDUINO_DIR or Debian's core. Throws InputError without avr-gcc.
Toolchain find_toolchain();

// An Arduino core. All is empty for a program that has none.
struct Core {
  std::filesystem::path platform;  // the folder of its boards.txt; empty for Arduino's own
  std::filesystem::path folder;
  std::filesystem::path variant;
  std::vector<std::string> flags;
  bool is_installed = false;  // by the user
};

// All that decides what code a source gives.
struct CompilerFlags {
  std::vector<std::string> common;
  std::vector<std::string> c;
  std::vector<std::string> cpp;
  std::vector<std::string> link;
  std::vector<std::string> libraries;  // these follow the objects
  // These three are the program's alone, so nothing that has seen them goes into the cache.
  std::vector<std::string> for_own_sources;
  std::vector<std::string> include_folders;
  std::vector<std::string> forced_headers;
  std::vector<std::filesystem::path> system_folders;  // of the core's and avr-libc's headers
  Core core;
  std::string key;  // differs when the flags do
};

struct FlagRequest {
  BoardDescription board;  // its flags follow the project's
  bool uses_arduino;
  bool debug;
  ProjectFlags project;
  std::optional<Core> other_core;  // in place of Arduino's own
  bool is_hurried = false;
};

// Throws InputError for a sketch when the core is not installed, or lacks the chip.
CompilerFlags compiler_flags(const Toolchain& toolchain, const FlagRequest& request);

}  // namespace avrhil
