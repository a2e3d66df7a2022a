// What one of PlatformIO's extra_scripts adds to the flags. The script is read, and never run.
#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace avrhil {

// The host's variables that are set, and whether each holds any text. No value is kept.
using SetVariables = std::map<std::string, bool>;

struct ScriptFlags {
  enum class Scope : unsigned char { all, c, cpp, own_sources };

  std::map<Scope, std::vector<std::string>> lines;  // as in build_flags
  int unread_line = 0;  // of the first statement that does anything else; then there are no flags
};

// `runs_first` is for a script that is marked "pre:".
ScriptFlags read_platformio_script(std::string_view code, bool runs_first,
                                   const SetVariables& variables);

// Those of this process that the script asks about.
SetVariables variables_asked_by(std::string_view code);

}  // namespace avrhil
