// What a target of the fuzzer is, and the table of them all.
#pragma once

#include <filesystem>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace avrhil::fuzz {

using Texts = std::vector<std::string>;

struct Target {
  std::string_view name;
  // It may refuse the input with InputError. Any other exception is a finding.
  void (*read)(std::string_view input);
  std::size_t longest_input;
  // Those that seeds/NAME.txt does not hold.
  Texts (*more_seeds)() = nullptr;
};

using Targets = std::vector<Target>;

Targets board_targets();
Targets grading_targets();
Targets image_targets();
Targets project_targets();
Targets source_targets();
Targets text_targets();
const Targets& all_targets();

// In seeds/NAME.txt a line of "%%" stands between two seeds, and "%{1b}" is the byte 0x1b.
Texts seeds_of(const Target& target);

// False when the reader refuses the input.
bool try_input(void (*read)(std::string_view), std::string_view input);

inline void require(bool holds, const char* property) {
  if (!holds) {
    throw std::logic_error(std::string("it is not true that ") + property);
  }
}

// Removes the text up to the separator, and the separator, and returns that text.
std::string_view take_until(std::string_view& rest, std::string_view separator);

// For a reader that takes only a path. The file is in memory, and lasts until the next call.
std::filesystem::path as_file(std::string_view bytes);

}  // namespace avrhil::fuzz
