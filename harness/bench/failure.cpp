#include "harness/bench/failure.hpp"

#include <fmt/core.h>

#include <filesystem>

#include "harness/bench/units.hpp"

namespace avrhil {

std::string ScriptPlace::text() const {
  std::error_code ignored;
  const std::string relative = std::filesystem::path(file)
                                   .lexically_relative(std::filesystem::current_path(ignored))
                                   .string();
  const std::string& shown = relative.empty() || relative.starts_with("..") ? file : relative;
  return file.empty() || line <= 0 ? shown : fmt::format("{}:{}", shown, line);
}

std::string Failure::row(const std::string& label) const {
  for (const FailureRow& candidate : rows) {
    if (candidate.label == label) {
      return candidate.text;
    }
  }
  return "";
}

std::string Failure::text() const {
  std::string text = place.file.empty() ? "" : place.text() + ": ";
  text += fmt::format("failed at {}", format_time(at));
  for (const FailureRow& each : rows) {
    text += fmt::format("\n  {:<9} ", each.label);
    for (const char letter : each.text) {
      text.push_back(letter);
      text.append(letter == '\n' ? 12 : 0, ' ');
    }
  }
  return text;
}

}  // namespace avrhil
