// What a file is to a build.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace avrhil {

enum class FileKind : std::uint8_t { sketch, code, header, settings, image, zip, other };

// By the end of the name, in any letter case.
FileKind kind_of(std::string_view name);

inline bool is_compiled(FileKind kind) {
  return kind == FileKind::sketch || kind == FileKind::code;
}

inline bool is_text(FileKind kind) {
  return is_compiled(kind) || kind == FileKind::header || kind == FileKind::settings;
}

// Whether the file has main() or setup().
bool starts_a_program(std::string_view name, std::string_view code);

// The IDE's order, which decides what lies where in memory: by folder, then assembly, C and C++.
void sort_as_linked(std::vector<std::string>& sources);

}  // namespace avrhil
