#include "harness/support/shipped.hpp"

#include <algorithm>
#include <utility>

#include "harness/host/environment.hpp"
#include "simulator/support/error.hpp"

namespace avrhil {
namespace {

namespace fs = std::filesystem;

fs::path& chosen_folder() {
  static fs::path folder;
  return folder;
}

// `tree` is where the build has this kind of file.
fs::path shipped_folder(const std::string& kind, const fs::path& tree) {
  if (const fs::path named = environment_variable("AVRHIL_DATA_DIR"); !named.empty()) {
    return named / kind;
  }
  std::error_code ignored;
  const fs::path prefix = own_program().parent_path().parent_path();
  for (const fs::path& folder : {chosen_folder(), prefix / "share" / "avrhil", tree}) {
    if (!folder.empty() && fs::is_directory(folder / kind, ignored)) {
      return folder / kind;
    }
  }
  return fs::path(AVRHIL_INSTALLED_DATA) / kind;
}

fs::path firmware_folder() {
  return shipped_folder("firmware", AVRHIL_BUILD_TREE);
}

std::vector<std::string> names_in(const fs::path& folder, const std::string& extension) {
  std::vector<std::string> names;
  std::error_code ignored;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder, ignored)) {
    if (entry.path().extension() == extension) {
      names.push_back(entry.path().stem().string());
    }
  }
  std::sort(names.begin(), names.end());
  return names;
}

fs::path find_in(const fs::path& folder, const std::string& name, const std::string& extension,
                 const std::string& noun) {
  const std::vector<std::string> names = names_in(folder, extension);
  if (std::find(names.begin(), names.end(), lower_case(name)) == names.end()) {
    throw InputError("no shipped " + noun + " \"" + name + "\"; " + folder.string() + " has " +
                     list_choices(names));
  }
  return folder / (lower_case(name) + extension);
}

}  // namespace

void set_data_folder(fs::path folder) {
  chosen_folder() = std::move(folder);
}

std::optional<std::string> demo_name(std::string_view reference) {
  constexpr std::string_view prefix = "demo:";
  if (!lower_case(reference).starts_with(prefix)) {
    return std::nullopt;
  }
  return std::string(reference.substr(prefix.size()));
}

std::vector<std::string> shipped_games() {
  return names_in(firmware_folder(), ".elf");
}

fs::path shipped_firmware(const std::string& game) {
  return find_in(firmware_folder(), game, ".elf", "game");
}

fs::path shipped_suite(const std::string& name) {
  return find_in(shipped_folder("scenarios", AVRHIL_SOURCE_TREE), name, "", "suite");
}

fs::path shipped_cores() {
  return shipped_folder("cores", fs::path(AVRHIL_SOURCE_TREE) / "firmware");
}

fs::path shipped_bootloaders() {
  return shipped_folder("bootloaders", AVRHIL_BUILD_TREE);
}

fs::path shipped_definitions() {
  return shipped_folder("definitions", fs::path(AVRHIL_SOURCE_TREE) / "harness" / "script");
}

}  // namespace avrhil
