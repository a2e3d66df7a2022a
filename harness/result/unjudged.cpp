#include "harness/result/unjudged.hpp"

#include <re2/re2.h>

#include <filesystem>

#include "harness/support/escape.hpp"
#include "harness/support/version.hpp"

namespace avrhil {
namespace {

namespace fs = std::filesystem;

// A compiler names a file from its project's folder. The message's heading names that folder, or
// a file in it: "board.toml:1: firmware/game.ino: does not build".
std::optional<std::string> find_in_project(const std::string& file, const std::string& heading) {
  static const RE2 name("(.+?): ", RE2::Latin1);
  std::optional<std::string> found;
  re2::StringPiece rest(heading);
  for (std::string source; RE2::Consume(&rest, name, &source);) {
    std::error_code ignored;
    const fs::path folder =
        fs::is_directory(source, ignored) ? fs::path(source) : fs::path(source).parent_path();
    if (fs::exists(source, ignored) && fs::is_regular_file(folder / file, ignored)) {
      found = (folder / file).lexically_normal().string();
    }
  }
  return found;
}

}  // namespace

RunResults unjudged_run(const std::string& error) {
  Result result{.suite = "avrhil", .name = "the run was not judged", .message = printable(error)};
  std::tie(result.file, result.line) = place_in(error).value_or(std::pair("", 0));
  return {.version = version(), .total = 1, .scenarios = {std::move(result)}};
}

std::optional<std::pair<std::string, int>> place_in(const std::string& message) {
  if (message.find(':') == std::string::npos) {
    return std::nullopt;
  }
  static const RE2 compilers(
      R"(\n(\S.*?):(\d{1,9}):(?:\d+:)? (?:(?:fatal )?[Ee]rror:|undefined reference))", RE2::Latin1);
  static const RE2 leading(R"(^((?:[^:\n]|:\S)+?):(\d{1,9}): )", RE2::Latin1);
  std::string file;
  int line = 0;
  if (RE2::PartialMatch(message, compilers, &file, &line)) {
    if (const auto found = find_in_project(file, message.substr(0, message.find('\n')))) {
      return std::pair(*found, line);
    }
  }
  if (RE2::PartialMatch(message, leading, &file, &line)) {
    return std::pair(file, line);
  }
  return std::nullopt;
}

}  // namespace avrhil
