// What a build needs from a platformio.ini. Its scripts are never run, and nothing is downloaded.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "harness/compile/build_options.hpp"

namespace avrhil {

struct PlatformioSettings {
  BuildTarget target;
  bool uses_arduino = false;
  std::string source_folder = "src";
  std::vector<std::string> include_folders{"include"};
  std::vector<std::string> flags;  // only -D and -std
};

// Reads the default environment, or else the first one for an AVR.
PlatformioSettings parse_platformio(std::string_view text);

}  // namespace avrhil
