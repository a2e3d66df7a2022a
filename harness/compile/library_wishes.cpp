#include "harness/compile/library_wishes.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "harness/compile/words.hpp"
#include "harness/support/ascii.hpp"
#include "harness/support/escape.hpp"
#include "simulator/support/error.hpp"

namespace avrhil {
namespace {

constexpr std::size_t most_wishes = 100;
constexpr std::size_t longest_entry = 200;

std::vector<std::string> within_limits(std::vector<std::string> entries) {
  std::erase_if(entries, [](const std::string& entry) {
    return entry.size() > longest_entry || entry.starts_with('#') || entry.starts_with('-') ||
           entry != printable_line(entry);
  });
  entries.resize(std::min(entries.size(), most_wishes));
  return entries;
}

// "owner/Name @ ^1.2" and "https://host/owner/Name.git#v1" both give "Name".
std::string name_in(std::string entry) {
  entry = entry.substr(0, entry.find_first_of("@#="));
  entry = trimmed(entry.substr(entry.rfind('/') + 1));
  return entry.ends_with(".git") ? entry.substr(0, entry.size() - 4) : entry;
}

}  // namespace

LibraryWishes wishes_of_list(const std::string& file, std::string_view text) {
  LibraryWishes wishes;
  std::string command;
  for (const std::string& entry : within_limits(split_list(text, "\r\n"))) {
    wishes.named.push_back(name_in(entry));
    // One that was uploaded to Wokwi is in no index under that version.
    const bool is_uploaded = entry.find("@wokwi:") != std::string::npos;
    command += ' ' + shell_word(is_uploaded ? wishes.named.back() : entry);
  }
  if (!wishes.named.empty()) {
    wishes.advice = fmt::format("{} names {}. This installs them:\n  arduino-cli lib install{}",
                                printable_line(file), list_choices(wishes.named), command);
  }
  return wishes;
}

LibraryWishes wishes_of_dependencies(const std::vector<std::string>& entries,
                                     const std::string& environment) {
  LibraryWishes wishes;
  const std::vector<std::string> listed = within_limits(entries);
  for (const std::string& entry : listed) {
    wishes.named.push_back(name_in(entry));
  }
  if (!listed.empty()) {
    wishes.advice = fmt::format(
        "lib_deps names {}. In the project's folder, this installs them:\n  pio pkg install -e {}",
        list_choices(listed), shell_word(printable_line(environment)));
  }
  return wishes;
}

std::string simplified_name(std::string_view name) {
  std::string simple = lower_case(name);
  std::replace_if(
      simple.begin(), simple.end(),
      [](char byte) { return !is_letter(byte) && !is_digit(byte) && byte != '-' && byte != '.'; },
      '_');
  return simple;
}

}  // namespace avrhil
