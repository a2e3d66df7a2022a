#include "harness/compile/file_kinds.hpp"

#include <algorithm>
#include <filesystem>
#include <map>
#include <tuple>

#include "harness/compile/tokens.hpp"
#include "simulator/support/error.hpp"

namespace avrhil {

namespace fs = std::filesystem;

FileKind kind_of(std::string_view name) {
  static const std::map<std::string, FileKind> kinds{
      {".ino", FileKind::sketch}, {".pde", FileKind::sketch}, {".c", FileKind::code},
      {".cc", FileKind::code},    {".cpp", FileKind::code},   {".cxx", FileKind::code},
      {".s", FileKind::code},     {".h", FileKind::header},   {".hh", FileKind::header},
      {".hpp", FileKind::header}, {".hxx", FileKind::header}, {".inc", FileKind::header},
      {".tpp", FileKind::header}, {".ipp", FileKind::header}, {".elf", FileKind::image},
      {".hex", FileKind::image},  {".zip", FileKind::zip}};
  const fs::path file = fs::path(lower_case(name)).filename();
  if (file == "platformio.ini") {
    return FileKind::settings;
  }
  const auto kind = kinds.find(file.extension().string());
  // Game.ino.cpp is what another tool's build has left behind.
  return kind == kinds.end() || file.native().ends_with(".ino.cpp") ? FileKind::other
                                                                    : kind->second;
}

bool starts_a_program(std::string_view name, std::string_view code) {
  return is_compiled(kind_of(name)) &&
         (defines_function(code, "setup") || defines_function(code, "main"));
}

void sort_as_linked(std::vector<std::string>& sources) {
  std::sort(sources.begin(), sources.end(), [](const fs::path& left, const fs::path& right) {
    return std::tuple(left.parent_path(), left.extension(), left) <
           std::tuple(right.parent_path(), right.extension(), right);
  });
}

}  // namespace avrhil
