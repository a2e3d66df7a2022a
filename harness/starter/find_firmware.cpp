#include "harness/starter/find_firmware.hpp"

#include <optional>
#include <set>
#include <utility>

#include "simulator/support/error.hpp"

namespace avrhil {
namespace {

namespace fs = std::filesystem;

// PlatformIO's is .pio/build/ENVIRONMENT/firmware.elf.
constexpr int deepest = 3;

enum class Rank : std::uint8_t { elf, hex, sketch, built_elf, built_hex, source_folder };

std::optional<Rank> rank_of(const fs::path& file, int depth) {
  const std::string extension = lower_case(file.extension().string());
  if (extension == ".elf") {
    return depth == 0 ? Rank::elf : Rank::built_elf;
  }
  if (extension == ".hex") {
    return depth == 0 ? Rank::hex : Rank::built_hex;
  }
  if (extension == ".ino" && depth <= 1) {
    return Rank::sketch;
  }
  const bool is_source = extension == ".c" || extension == ".cpp";
  if (is_source && (depth == 0 || (depth == 1 && file.parent_path().filename() == "src"))) {
    return Rank::source_folder;
  }
  return std::nullopt;
}

}  // namespace

std::vector<fs::path> find_firmware(const fs::path& folder) {
  std::set<std::pair<Rank, fs::path>> ranked;
  std::error_code error;
  fs::recursive_directory_iterator entry(folder, fs::directory_options::skip_permission_denied,
                                         error);
  for (; !error && entry != fs::recursive_directory_iterator(); entry.increment(error)) {
    const std::string name = entry->path().filename().string();
    const bool is_hidden = name.starts_with(".") && name != ".pio";
    if (is_hidden || name == "CMakeFiles" || entry.depth() >= deepest) {
      entry.disable_recursion_pending();
    }
    if (const std::optional<Rank> rank = rank_of(entry->path(), entry.depth());
        rank && !is_hidden) {
      ranked.emplace(*rank, rank == Rank::source_folder ? folder : entry->path());
    }
  }
  std::vector<fs::path> found;
  found.reserve(ranked.size());
  for (const auto& [rank, path] : ranked) {
    found.push_back(path.lexically_normal());
  }
  return found;
}

}  // namespace avrhil
