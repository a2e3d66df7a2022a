#include "harness/compile/source_filter.hpp"

#include <fmt/core.h>
#include <re2/re2.h>

#include <algorithm>

#include "harness/compile/build_options.hpp"
#include "harness/compile/file_names.hpp"

namespace avrhil {
namespace {

constexpr std::size_t most_patterns = 1000;
constexpr std::size_t longest_filter = 65536;

std::string expression_of(std::string_view pattern) {
  std::string expression;
  while (!pattern.empty()) {
    std::size_t length = 1;
    const std::size_t bracket = pattern.find(']', 2);
    if (pattern.starts_with("**/")) {
      expression += "(.*/)?";
      length = 3;
    } else if (pattern[0] == '*' || pattern[0] == '?') {
      expression += pattern[0] == '*' ? "[^/]*" : "[^/]";
    } else if (pattern[0] == '[' && bracket != std::string_view::npos) {
      length = bracket + 1;
      expression += pattern[1] == '!' ? "[^" + std::string(pattern.substr(2, length - 2))
                                      : std::string(pattern.substr(0, length));
    } else {
      expression += RE2::QuoteMeta({pattern.data(), 1});
    }
    pattern.remove_prefix(length);
  }
  return expression;
}

RE2::Options loose_options() {
  RE2::Options options(RE2::Latin1);
  options.set_case_sensitive(false);
  options.set_log_errors(false);
  return options;
}

// So that brackets and stars in a folder's name stand for themselves.
std::string as_pattern(const std::string& folder) {
  std::string pattern;
  for (const char letter : folder) {
    pattern += letter == '[' ? "[[]" : std::string(1, letter);
  }
  return pattern;
}

}  // namespace

std::vector<std::string> filter_sources(const std::vector<std::string>& files,
                                        const std::string& folder, std::string_view filter) {
  static const RE2 entry(R"(([+-])<([^>]+)>)", RE2::Latin1);
  if (filter.size() > longest_filter) {
    throw BuildError(fmt::format("a source filter is longer than {} bytes", longest_filter));
  }
  std::vector<bool> is_taken(files.size());
  re2::StringPiece rest(filter.data(), filter.size());
  std::string sign;
  std::string pattern;
  for (std::size_t count = 0; RE2::FindAndConsume(&rest, entry, &sign, &pattern); ++count) {
    if (count == most_patterns) {
      throw BuildError(fmt::format("a source filter has more than {} patterns", most_patterns));
    }
    std::replace(pattern.begin(), pattern.end(), '\\', '/');
    const std::string path = joined(as_pattern(folder), pattern);
    // A folder that matches brings all that is below it.
    const RE2 expression(
        path.empty() ? ".*" : expression_of(path) + (pattern.ends_with('/') ? "/.*" : "(/.*)?"),
        loose_options());
    for (std::size_t index = 0; index < files.size(); ++index) {
      if (RE2::FullMatch(files[index], expression)) {
        is_taken[index] = sign == "+";
      }
    }
  }
  std::vector<std::string> taken;
  for (std::size_t index = 0; index < files.size(); ++index) {
    if (is_taken[index]) {
      taken.push_back(files[index]);
    }
  }
  return taken;
}

bool matches_pattern(const std::string& name, const std::string& pattern) {
  return RE2::FullMatch(name, RE2(expression_of(pattern), loose_options()));
}

}  // namespace avrhil
