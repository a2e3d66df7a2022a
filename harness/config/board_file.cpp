#include "harness/config/board_file.hpp"

#include "harness/config/board_toml.hpp"
#include "harness/config/wokwi/project.hpp"
#include "harness/support/shipped.hpp"
#include "simulator/support/error.hpp"
#include "simulator/support/text_file.hpp"

namespace avrhil {

namespace fs = std::filesystem;

fs::path FirmwareReference::path() const {
  const std::optional<std::string> game = demo_name(name);
  try {
    return game ? shipped_firmware(*game) : fs::path(name);
  } catch (const InputError& error) {
    throw InputError(origin, error.what());
  }
}

std::optional<fs::path> find_board_file(const fs::path& folder) {
  for (const char* name : {"board.toml", "diagram.json", "wokwi.toml"}) {
    std::error_code ignored;
    if (fs::exists(fs::symlink_status(folder / name, ignored))) {
      return folder == "." ? fs::path(name) : folder / name;
    }
  }
  return std::nullopt;
}

BoardFile read_board_file(const fs::path& path, const Limits& limits) {
  if (const std::optional<std::string> suite = demo_name(path.string())) {
    return read_board_file(shipped_suite(*suite), limits);
  }
  if (std::error_code ignored; fs::is_directory(path, ignored)) {
    const std::optional<fs::path> file = find_board_file(path);
    if (!file) {
      throw InputError(
          path.string(),
          "this folder has no board.toml, which avrhil init writes, and no Wokwi diagram.json");
    }
    return read_board_file(*file, limits);
  }
  if (wokwi::is_board_file(path)) {
    return wokwi::read_board(path, limits);
  }
  return parse_board_toml(read_text_file(path, limits), path, limits);
}

}  // namespace avrhil
