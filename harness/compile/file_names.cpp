#include "harness/compile/file_names.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include "simulator/support/error.hpp"

#include <fmt/core.h>

namespace avrhil {

namespace fs = std::filesystem;

std::string folder_of(const std::string& file) {
  return fs::path(file).parent_path().string();
}

std::string joined(const std::string& folder, const std::string& name) {
  const std::string path = (fs::path(folder) / name / "").lexically_normal().parent_path().string();
  return path == "." ? "" : path;
}

bool climbs_out(const std::string& path) {
  return (path + '/').starts_with("../");
}

std::optional<std::string> path_within(const std::string& folder, std::string written) {
  std::ranges::replace(written, '\\', '/');
  std::string path = joined(folder, written);
  const bool is_absolute = written.starts_with('/') || written.starts_with('~') ||
                           written.find(':') != std::string::npos;
  return is_absolute || climbs_out(path) ? std::nullopt : std::optional(std::move(path));
}

bool is_below(const std::string& file, const std::string& folder) {
  return folder.empty() || file.starts_with(folder + '/');
}

bool is_aside(const std::string& file) {
  const fs::path folder = lower_case(folder_of(file));
  return std::any_of(folder.begin(), folder.end(), [](const fs::path& part) {
    return part == "examples" || part == "example" || part == "test" || part == "tests" ||
           part == "extras" || part == "libraries" || part == "build" || part == ".pio";
  });
}

bool is_nearer(const std::string& origin, const std::string& file, const std::string& other) {
  const auto distance = [&](const std::string& name) {
    const auto apart = std::mismatch(origin.begin(), origin.end(), name.begin(), name.end());
    return std::pair(std::count(apart.first, origin.end(), '/'), name.size());
  };
  return distance(file) < distance(other);
}

std::string quoted_for_c(const std::string& name) {
  std::string text = "\"";
  for (const unsigned char byte : name) {
    text += byte < ' ' || byte == '"' || byte == '\\' ? fmt::format("\\{:03o}", byte)
                                                      : std::string(1, static_cast<char>(byte));
  }
  return text + '"';
}

std::string in_any_case(std::string name) {
  std::replace(name.begin(), name.end(), '\\', '/');
  return lower_case(name);
}

std::string base_name_in_any_case(const std::string& name) {
  return fs::path(in_any_case(name)).filename().string();
}

std::optional<std::string> find_in_any_case(const fs::path& folder, const std::string& name) {
  std::error_code ignored;
  fs::path found = joined("", name);
  if (found.is_absolute() || found.native().starts_with("../")) {
    return std::nullopt;
  }
  if (!fs::exists(folder / found, ignored)) {
    found.clear();
    for (const fs::path& part : fs::path(joined("", in_any_case(name)))) {
      std::set<fs::path> spellings;
      for (const fs::path& entry : fs::directory_iterator(folder / found, ignored)) {
        if (lower_case(entry.filename().string()) == part.native()) {
          spellings.insert(entry.filename());
        }
      }
      if (spellings.empty()) {
        return std::nullopt;
      }
      found /= *spellings.begin();
    }
  }
  return fs::is_regular_file(folder / found, ignored) ? std::optional(found.string())
                                                      : std::nullopt;
}

}  // namespace avrhil
