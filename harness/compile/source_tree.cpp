#include "harness/compile/source_tree.hpp"

#include <fmt/core.h>
#include <re2/re2.h>

#include <algorithm>
#include <memory>
#include <set>
#include <vector>

#include "harness/compile/archive.hpp"
#include "harness/compile/build_options.hpp"
#include "harness/compile/digest.hpp"
#include "harness/compile/file_names.hpp"
#include "harness/compile/tokens.hpp"
#include "harness/support/escape.hpp"
#include "simulator/support/text_file.hpp"

namespace avrhil {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t most_listed_files = 200'000;
constexpr std::size_t most_read_files = 10'000;
constexpr int deepest_zip = 3;

// Hidden folders hold tools' own files, though PlatformIO keeps a project's libraries in one, and
// Eclipse its settings.
bool is_clutter(const fs::path& path) {
  bool after_pio = false;
  for (const fs::path& part : path) {
    const std::string& name = part.native();
    const bool is_wanted = name == ".pio" || name == ".cproject" || name == ".settings";
    if ((name.starts_with('.') && !is_wanted) || name == "__MACOSX" || name == "node_modules" ||
        name == "CMakeFiles" || (after_pio && name != "libdeps")) {
      return true;
    }
    after_pio = name == ".pio";
  }
  return false;
}

bool is_file_inside(const fs::path& file, const fs::path& canonical_folder) {
  std::error_code error;
  const fs::path relative = fs::canonical(file, error).lexically_relative(canonical_folder);
  return !error && !relative.empty() && *relative.begin() != ".." && fs::is_regular_file(file);
}

// The compiler takes any 8-bit encoding as it is, but neither UTF-16 nor a mark within a file.
std::string as_compiler_input(std::string bytes, const std::string& name) {
  if (bytes.find('\0') != std::string::npos) {
    try {
      return decode_text(bytes, name);
    } catch (const InputError&) {
      return bytes;  // the compiler will say what it makes of them, if they are used at all
    }
  }
  return bytes.starts_with("\xEF\xBB\xBF") ? bytes.substr(3) : bytes;
}

// Lists what there is, then reads only what a build can use.
class TreeReader {
 public:
  TreeReader(std::string name, const Limits& limits) : limits_(limits) {
    tree_.name = std::move(name);
  }

  void list_file(const fs::path& name, const fs::path& file) { list(name, {file}); }

  void list_folder(const fs::path& name, const fs::path& folder) {
    const fs::path root = fs::canonical(folder);
    folders_[name.string()] = root;
    for (fs::recursive_directory_iterator entry(root), end; entry != end; ++entry) {
      const fs::path relative = entry->path().lexically_relative(root);
      if (is_clutter(relative)) {
        entry.disable_recursion_pending();
      } else if (entry->is_symlink() ? is_file_inside(*entry, root) : entry->is_regular_file()) {
        list_file(name / relative, entry->path());
      }
    }
  }

  // Files that are not listed are looked for in its folder when a source includes them.
  void list_named_file(const fs::path& file) {
    list_file(file.filename(), file);
    tree_.named_file = file.filename();
    includes_from_ = file.parent_path();
  }

  // Other projects of Studio's in the same folder do not count then.
  void choose_project(const std::string& project) {
    const bool is_for_assembly = lower_case(project).ends_with(".asmproj");
    for (const auto& [name, place] : listed_) {
      const FileKind kind = kind_of(name);
      if (name != project &&
          (kind == FileKind::studio || kind == FileKind::settings || kind == FileKind::sketch ||
           (is_for_assembly && kind == FileKind::code))) {
        set_aside_.insert(name);
      }
    }
  }

  SourceTree read() {
    set_processing_sketches_aside();
    for (int depth = 0; depth < deepest_zip && !has_source(); ++depth) {
      open_zips();
      set_processing_sketches_aside();
    }
    if (!has_source() && !has(FileKind::image)) {
      find_sketches_saved_as_text();
    }
    // An image stands in for a program in Atmel's syntax that avra cannot take.
    const bool wants_images = !has_source();
    const bool wants_text = has_source() || has(FileKind::assembly);
    const bool wants_assembly = !has_source() || has(FileKind::settings);
    std::vector<std::string> wanted;
    for (const auto& [name, place] : listed_) {
      by_base_name_.emplace(base_name_in_any_case(name), name);
      if (is_wokwi_sketch(name)) {
        tree_.wokwi_sketches.insert(name);
      }
      if (is_of_nested_project(name)) {
        tree_.nested_projects.insert(folder_of(name));
      }
      const FileKind kind = kind_in_tree(name);
      if (kind == FileKind::image      ? wants_images
          : kind == FileKind::assembly ? wants_assembly
                                       : wants_text && is_text(kind)) {
        wanted.push_back(name);
      }
    }
    if (wanted.empty()) {
      refuse_for_lack_of_source();
    }
    while (!wanted.empty()) {
      const std::string name = wanted.back();
      wanted.pop_back();
      if (!tree_.files.contains(name)) {
        read_with_includes(name, wanted);
      }
    }
    return std::move(tree_);
  }

 private:
  struct Place {
    fs::path path;  // on disk, or in the zip
    std::shared_ptr<const Archive> zip;
  };

  bool is_wokwi_sketch(const fs::path& file) const {
    const auto is_project = [&](const fs::path& folder) {
      return listed_.contains(folder / "diagram.json") && !listed_.contains(folder / "wokwi.toml");
    };
    return file.filename() == "sketch.ino" &&
           (is_project(file.parent_path()) || is_project(file.parent_path().parent_path()));
  }

  bool is_of_nested_project(const fs::path& file) const {
    return file.has_parent_path() && file.filename() == "wokwi.toml" &&
           listed_.contains(file.parent_path() / "diagram.json") &&
           listed_.contains("diagram.json");
  }

  [[noreturn]] void refuse(const std::string& cause) const {
    throw BuildError(printable_line(tree_.name + ": " + cause));
  }

  [[noreturn]] void refuse_for_lack_of_source() const {
    std::vector<std::string> names;
    for (auto file = listed_.begin(); file != listed_.end() && names.size() < 5; ++file) {
      names.push_back(file->first);
    }
    refuse(
        fmt::format("holds no sketch, C or C++ source, ELF or HEX file, loose or in a zip "
                    "(found: {}{})",
                    list_choices(names), listed_.size() > names.size() ? ", ..." : ""));
  }

  void list(const fs::path& name, Place place) {
    listed_[name.string()] = std::move(place);
    if (listed_.size() > most_listed_files) {
      refuse(fmt::format("holds more than {} files", most_listed_files));
    }
  }

  FileKind kind_in_tree(const std::string& name) const {
    return set_aside_.contains(name) ? FileKind::other : kind_of(name);
  }

  // The other .pde files of such a folder are its tabs, but for an old Arduino sketch with loop().
  void set_processing_sketches_aside() {
    std::set<std::string> folders;
    std::vector<std::string> tabs;
    for (const auto& [name, place] : listed_) {
      if (!lower_case(name).ends_with(".pde") || name == tree_.named_file ||
          set_aside_.contains(name)) {
        continue;
      }
      const std::string code = read_bytes(name);
      if (is_processing_sketch(code)) {
        folders.insert(folder_of(name));
      }
      if (!defines_function(code, "loop")) {
        tabs.push_back(name);
      }
    }
    std::erase_if(tabs, [&](const std::string& tab) { return !folders.contains(folder_of(tab)); });
    set_aside_.insert(tabs.begin(), tabs.end());
  }

  bool has(FileKind kind) const {
    return std::any_of(listed_.begin(), listed_.end(),
                       [&](const auto& file) { return kind_in_tree(file.first) == kind; });
  }

  bool has_source() const { return has(FileKind::sketch) || has(FileKind::code); }

  void open_zips() {
    const std::map<std::string, Place> before = listed_;
    for (const auto& [name, place] : before) {
      if (kind_of(name) != FileKind::zip) {
        continue;
      }
      const auto zip = place.zip ? std::make_shared<Archive>(name, read_bytes(name), budget_)
                                 : std::make_shared<Archive>(place.path, name, budget_);
      listed_.erase(name);
      for (const auto& [file, index] : zip->files()) {
        if (!is_clutter(file)) {
          list(before.size() == 1 ? fs::path(file) : fs::path(name) / file, {file, zip});
        }
      }
    }
  }

  // Some course sites take no .ino file.
  void find_sketches_saved_as_text() {
    const std::map<std::string, Place> before = listed_;
    for (const auto& [name, place] : before) {
      if ((lower_case(name).ends_with(".txt") || !fs::path(name).has_extension()) &&
          defines_function(as_compiler_input(read_bytes(name), name), "setup")) {
        list(name + ".ino", place);
      }
    }
  }

  std::string read_bytes(const std::string& name) {
    const Place& place = listed_.at(name);
    const bool holds_text = is_text(kind_of(name));
    const std::uint64_t left = limits_.image_bytes - bytes_read_;
    const std::uint64_t most = holds_text ? std::min(limits_.text_bytes, left) : left;
    std::string bytes = place.zip ? place.zip->read(place.path.string(), most) : "";
    if ((place.zip ? bytes.size() : fs::file_size(place.path)) > most) {
      refuse(most == left ? fmt::format("its files come to more than the limit of {} bytes; "
                                        "--max-image-bytes raises it",
                                        limits_.image_bytes)
                          : fmt::format("{} is larger than the limit of {} bytes; "
                                        "--max-text-bytes raises it",
                                        name, most));
    }
    if (++files_read_ > most_read_files) {
      refuse(fmt::format("holds more than {} source files", most_read_files));
    }
    if (!place.zip) {
      bytes = read_file_bytes(place.path, most, "--max-image-bytes");
    }
    bytes_read_ += bytes.size();
    return holds_text ? as_compiler_input(std::move(bytes), name) : bytes;
  }

  void read_with_includes(const std::string& name, std::vector<std::string>& wanted) {
    const std::string& code = tree_.files[name] = read_bytes(name);
    if (kind_of(name) == FileKind::image) {
      return;
    }
    if (name.ends_with(".ini")) {
      want_scripts(folder_of(name), code, wanted);
    }
    const std::vector<std::string_view> names = included_names(code);
    for (const std::string_view included : std::set(names.begin(), names.end())) {
      if (!includes_from_.empty()) {
        list_included_file(fs::path(folder_of(name)) / included);
      }
      // Which of them is meant depends on the include path.
      for (auto [file, end] =
               by_base_name_.equal_range(base_name_in_any_case(std::string(included)));
           file != end; ++file) {
        wanted.push_back(file->second);
      }
    }
  }

  // Those that a platformio.ini names, which may lie in a hidden folder.
  void want_scripts(const std::string& folder, const std::string& settings,
                    std::vector<std::string>& wanted) {
    static const RE2 script(R"(([\w./\\-]+\.py)\b)", RE2::Latin1);
    re2::StringPiece rest(settings);
    for (std::string written; RE2::FindAndConsume(&rest, script, &written);) {
      const std::string name = path_within(folder, written).value_or("");
      for (const auto& [top, root] : folders_) {
        if (!name.empty() && is_below(name, top)) {
          const fs::path file = root / name.substr(top.empty() ? 0 : top.size() + 1);
          if (is_file_inside(file, root)) {
            list_file(name, file);
          }
        }
      }
      if (listed_.contains(name)) {
        wanted.push_back(name);
      }
    }
  }

  // A header brings its source, which is read together with it.
  void list_included_file(const fs::path& path) {
    const auto list_if_there = [&](const std::string& spelling) {
      const auto real = find_in_any_case(includes_from_, spelling);
      const bool is_new = real && !listed_.contains(*real) &&
                          is_file_inside(includes_from_ / *real, includes_from_);
      if (is_new) {
        list_file(*real, includes_from_ / *real);
        by_base_name_.emplace(base_name_in_any_case(path), *real);
        by_base_name_.emplace(base_name_in_any_case(*real), *real);
      }
      return is_new;
    };
    if (list_if_there(path) && kind_of(tree_.named_file) != FileKind::assembly) {
      for (const char* extension : {".c", ".cpp"}) {
        list_if_there(fs::path(path).replace_extension(extension));
      }
    }
  }

  Limits limits_;
  std::shared_ptr<UnpackBudget> budget_ =
      std::make_shared<UnpackBudget>(UnpackBudget{limits_.build_bytes, limits_.image_bytes});
  SourceTree tree_;
  std::map<std::string, Place> listed_;
  std::map<std::string, fs::path> folders_;  // that were listed, by their names in the tree
  std::multimap<std::string, std::string> by_base_name_;
  std::set<std::string> set_aside_;
  fs::path includes_from_;
  std::uint64_t bytes_read_ = 0;
  std::size_t files_read_ = 0;
};

// A file brings the headers and the sources beside it, and a sketch its src/, as in the IDE.
void list_with_neighbours(TreeReader& reader, const fs::path& file, const Limits& limits) {
  const fs::path folder = file.parent_path();
  const bool is_assembly = kind_of(file.string()) == FileKind::assembly;
  for (const fs::path& neighbour : fs::directory_iterator(folder)) {
    const std::string name = neighbour.filename().string();
    const FileKind kind = kind_of(name);
    if (!is_clutter(name) && is_file_inside(neighbour, folder) &&
        (kind == FileKind::header || name == "libraries.txt" ||
         ((is_assembly ? kind == FileKind::assembly : is_compiled(kind)) &&
          fs::file_size(neighbour) <= limits.text_bytes))) {
      reader.list_file(name, neighbour);
    }
  }
  if (kind_of(file.string()) == FileKind::sketch &&
      fs::is_directory(fs::symlink_status(folder / "src"))) {
    reader.list_folder("src", folder / "src");
  }
  reader.list_named_file(file);
}

}  // namespace

std::vector<std::string> SourceTree::names_of(FileKind kind) const {
  std::vector<std::string> names;
  for (const auto& [file, bytes] : files) {
    if (kind_of(file) == kind) {
      names.push_back(file);
    }
  }
  return names;
}

std::string SourceTree::digest() const {
  Digest digest;
  digest.add(named_file);
  for (const std::string& sketch : wokwi_sketches) {
    digest.add(sketch);
  }
  for (const std::string& folder : nested_projects) {
    digest.add(folder);
  }
  for (const auto& [variable, has_text] : set_variables) {
    digest.add(variable).add(has_text ? "set" : "empty");
  }
  for (const auto& [file, bytes] : files) {
    digest.add(file).add(bytes);
  }
  return digest.text();
}

SourceTree read_source(const fs::path& path, const Limits& limits) {
  std::error_code error;
  fs::path root = fs::canonical(path, error);
  if (error) {
    throw InputError(path.string(), "no such file or folder");
  }
  TreeReader reader(path.string(), limits);
  const FileKind kind = kind_of(root.string());
  if (fs::is_directory(root) || kind == FileKind::settings) {
    root = fs::is_directory(root) ? root : root.parent_path();
    reader.list_folder("", root);
  } else if (kind == FileKind::studio) {
    reader.list_folder("", root.parent_path());
    reader.choose_project(root.filename());
    root = root.parent_path();
  } else if (!fs::is_regular_file(root)) {
    throw InputError(path.string(), "is a pipe, socket or device, not a file");
  } else if (is_compiled(kind) || kind == FileKind::assembly) {
    list_with_neighbours(reader, root, limits);
    root = root.parent_path();
  } else {
    reader.list_file(root.filename(), root);
    root = ".";
  }
  SourceTree tree = reader.read();
  tree.root = root;
  for (const auto& [file, bytes] : tree.files) {
    if (file.ends_with(".py")) {
      tree.set_variables.merge(variables_asked_by(bytes));
    }
  }
  return tree;
}

SourceTree read_source_parts(const std::string& name, const SourceParts& parts,
                             const Limits& limits) {
  TreeReader reader(name, limits);
  for (const auto& [part_name, path] : parts) {
    if (fs::is_directory(path)) {
      reader.list_folder(part_name, path);
    } else if (fs::is_regular_file(path)) {
      reader.list_file(part_name, path);
    } else {
      throw InputError(path.string(), "is neither a file nor a folder");
    }
  }
  return reader.read();
}

}  // namespace avrhil
