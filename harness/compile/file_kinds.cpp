#include "harness/compile/file_kinds.hpp"

#include <re2/re2.h>

#include <algorithm>
#include <filesystem>
#include <map>
#include <tuple>

#include "harness/compile/archive.hpp"
#include "simulator/support/error.hpp"

namespace avrhil {
namespace {

namespace fs = std::filesystem;

struct Language {
  std::string_view name;
  bool is_in_the_ide;
};

// By gcc's manual, but in any letter case. Assembly is always preprocessed, as Windows blurs the
// difference between .s and .S.
const Language* find_language(std::string_view name) {
  static const std::map<std::string, Language> languages{{".c", {"c", true}},
                                                         {".i", {"cpp-output", false}},
                                                         {".ii", {"c++-cpp-output", false}},
                                                         {".cc", {"c++", true}},
                                                         {".cp", {"c++", false}},
                                                         {".cpp", {"c++", true}},
                                                         {".cxx", {"c++", true}},
                                                         {".c++", {"c++", false}},
                                                         {".s", {"assembler-with-cpp", true}},
                                                         {".sx", {"assembler-with-cpp", false}}};
  const auto found = languages.find(fs::path(lower_case(name)).extension());
  return found == languages.end() ? nullptr : &found->second;
}

bool has_token(const std::vector<Token>& tokens, std::string_view text) {
  return std::any_of(tokens.begin(), tokens.end(),
                     [&](const Token& token) { return token.text == text; });
}

}  // namespace

FileKind kind_of(std::string_view name) {
  static const std::map<std::string, FileKind> kinds{
      {".ino", FileKind::sketch},   {".pde", FileKind::sketch},     {".h", FileKind::header},
      {".hh", FileKind::header},    {".hpp", FileKind::header},     {".hxx", FileKind::header},
      {".inc", FileKind::header},   {".tpp", FileKind::header},     {".ipp", FileKind::header},
      {".hp", FileKind::header},    {".h++", FileKind::header},     {".tcc", FileKind::header},
      {".elf", FileKind::image},    {".hex", FileKind::image},      {".asm", FileKind::assembly},
      {".cproj", FileKind::studio}, {".cppproj", FileKind::studio}, {".asmproj", FileKind::studio},
      {".ini", FileKind::manifest}};
  const fs::path path = lower_case(name);
  const fs::path file = path.filename();
  if (file == "libraries.txt" || file == "library.json" || file == "library.properties" ||
      file == "wokwi.toml" || file == "diagram.json" || file == ".cproject" ||
      file == "subdir.mk" || file == "de.innot.avreclipse.core.prefs" ||
      (file.extension() == ".json" && path.parent_path().filename() == "boards")) {
    return FileKind::manifest;
  }
  if (file == "platformio.ini") {
    return FileKind::settings;
  }
  if (is_archive_name(file.native())) {
    return FileKind::zip;
  }
  // Game.ino.cpp is what another tool's build has left behind, and NAME.chip.c is a part for Wokwi.
  if (find_language(name) != nullptr && !file.native().ends_with(".ino.cpp") &&
      !file.native().ends_with(".chip.c")) {
    return FileKind::code;
  }
  const auto kind = kinds.find(file.extension().string());
  return kind == kinds.end() ? FileKind::other : kind->second;
}

std::string_view language_of(std::string_view name) {
  const Language* language = find_language(kind_of(name) == FileKind::assembly ? "any.s" : name);
  return language == nullptr || name.ends_with(".C") ? "c++" : language->name;
}

bool is_compiled_by_the_ide(std::string_view name) {
  const Language* language = find_language(name);
  return language != nullptr && language->is_in_the_ide;
}

Definition program_start_in(std::string_view code) {
  return std::max(definition_of(code, "setup"), definition_of(code, "main"));
}

bool starts_a_program(std::string_view name, std::string_view code) {
  return is_compiled(kind_of(name)) && program_start_in(code) == Definition::always;
}

bool calls_sketch(std::string_view code) {
  if (!defines_function(code, "main") || defines_function(code, "setup")) {
    return false;
  }
  const std::vector<Token> tokens = split_into_tokens(code);
  return has_token(tokens, "setup") && has_token(tokens, "loop");
}

bool includes_arduino_h(std::string_view code) {
  static const RE2 line(R"((?m)^\s*#\s*include\s*[<"]Arduino\.h[>"])", RE2::Latin1);
  return RE2::PartialMatch({code.data(), code.size()}, line);
}

bool is_processing_sketch(std::string_view code) {
  const std::vector<Token> tokens = split_into_tokens(code);
  return !defines_function(code, "loop") &&
         ((!tokens.empty() && tokens.front().text == "import") ||
          (defines_function(code, "setup") &&
           (defines_function(code, "draw") || has_token(tokens, "size"))));
}

bool is_gnu_assembly(std::string_view code) {
  static const RE2 line(R"((?m)^\s*(\.(global|globl|section)\b|#\s*include\s*[<"]avr/))",
                        RE2::Latin1);
  return RE2::PartialMatch({code.data(), code.size()}, line);
}

void sort_as_linked(std::vector<std::string>& sources) {
  std::sort(sources.begin(), sources.end(), [](const fs::path& left, const fs::path& right) {
    return std::tuple(left.parent_path(), left.extension(), left) <
           std::tuple(right.parent_path(), right.extension(), right);
  });
}

}  // namespace avrhil
