// What a build is asked for, and how it says that the source is at fault.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "simulator/support/error.hpp"
#include "simulator/support/limits.hpp"
#include "simulator/support/time.hpp"

namespace avrhil {

struct BuildOptions {
  bool debug = false;                            // no LTO, which loses most line numbers
  bool sandbox = true;                           // false only when the user asks for it
  std::vector<std::filesystem::path> libraries;  // searched before the sketchbook
  Limits limits;
};

// What is left out comes from the source's platformio.ini, or else is an Uno's.
struct BuildTarget {
  std::optional<std::string> name;  // a board or a chip: "nano", "attiny85"
  std::optional<Hertz> clock;
};

// The source cannot be built, on any host. Every other exception of a build is the host's fault.
class BuildError : public InputError {
 public:
  explicit BuildError(const std::string& message, std::string missing_header = "")
      : InputError(message), missing_header_(std::move(missing_header)) {}

  // "Servo.h", when installing a library could cure the error.
  const std::string& missing_header() const { return missing_header_; }

 private:
  std::string missing_header_;
};

}  // namespace avrhil
