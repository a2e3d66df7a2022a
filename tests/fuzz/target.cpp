#include "tests/fuzz/target.hpp"

#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>

#include "simulator/support/error.hpp"
#include "simulator/support/text_file.hpp"

namespace avrhil::fuzz {

const Targets& all_targets() {
  static const Targets all = [] {
    Targets targets;
    for (const Targets& group : {board_targets(), grading_targets(), image_targets(),
                                 project_targets(), source_targets(), text_targets()}) {
      targets.insert(targets.end(), group.begin(), group.end());
    }
    return targets;
  }();
  return all;
}

Texts seeds_of(const Target& target) {
  Texts seeds = target.more_seeds != nullptr ? target.more_seeds() : Texts();
  const auto file = std::filesystem::path(AVRHIL_SOURCE_DIR "/tests/fuzz/seeds") / target.name +=
      ".txt";
  const std::string text = std::filesystem::exists(file) ? read_text_file(file) + "%%\n" : "";
  for (std::string_view rest = text; !rest.empty();) {
    std::string& seed = seeds.emplace_back();
    for (std::string_view written = take_until(rest, "\n%%\n"); !written.empty();) {
      seed += take_until(written, "%{");
      if (!written.empty()) {
        seed += static_cast<char>(std::stoi(std::string(take_until(written, "}")), nullptr, 16));
      }
    }
  }
  return seeds;
}

bool try_input(void (*read)(std::string_view), std::string_view input) {
  try {
    read(input);
    return true;
  } catch (const InputError& error) {
    require(*error.what() != '\0', "an error gives its cause");
    return false;
  }
}

std::string_view take_until(std::string_view& rest, std::string_view separator) {
  const std::string_view taken = rest.substr(0, rest.find(separator));
  rest.remove_prefix(std::min(taken.size() + separator.size(), rest.size()));
  return taken;
}

std::filesystem::path as_file(std::string_view bytes) {
  static const int file = memfd_create("fuzz", MFD_CLOEXEC);
  static const std::filesystem::path path = "/proc/self/fd/" + std::to_string(file);
  const auto size = static_cast<ssize_t>(bytes.size());
  require(pwrite(file, bytes.data(), bytes.size(), 0) == size && ftruncate(file, size) == 0,
          "the input can be written");
  return path;
}

}  // namespace avrhil::fuzz
