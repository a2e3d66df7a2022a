// What a build is asked for, and how it says whose doing a failure is.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "harness/host/error.hpp"
#include "harness/host/other_user.hpp"
#include "simulator/support/limits.hpp"
#include "simulator/support/time.hpp"

namespace avrhil {

struct BuildOptions {
  bool debug = false;                            // no LTO, which loses most line numbers
  bool sandbox = true;                           // false only when the user asks for it
  std::vector<std::filesystem::path> libraries;  // searched before the sketchbook
  Limits limits;
  std::vector<std::string> flags;  // from parse_build_flags(); they follow all others
  std::optional<OtherUser> user;   // who runs the compiler
  bool is_hurried = false;         // for many builds: the same code, but gdb sees fewer locals
};

// What is left out comes from the source's project file, or else is an Uno's.
struct BuildTarget {
  std::optional<std::string> name;  // a board or a chip: "nano", "attiny85"
  std::optional<Hertz> clock;
  std::vector<std::string> flags;  // the board file's
};

// A failed build is told by the type of its exception. Only a BuildError is the author's doing and
// may cost marks or be kept; ReviewError and HostError are not BuildErrors. Any other exception
// counts as a HostError.

// The source cannot be built, on any host: a compile error, a missing library, nothing to build.
class BuildError : public InputError {
 public:
  explicit BuildError(const std::string& message, std::string missing_header = "")
      : InputError(message), missing_header_(std::move(missing_header)) {}

  // "Servo.h", when installing a library could cure the error.
  const std::string& missing_header() const { return missing_header_; }

 private:
  std::string missing_header_;
};

// A person has to look: the source holds two programs, or the compiler crashes on it alone.
class ReviewError : public InputError {
 public:
  using InputError::InputError;
};

}  // namespace avrhil
