#include "harness/compile/platformio_libraries.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <set>

#include "harness/compile/file_names.hpp"
#include "harness/compile/properties.hpp"
#include "harness/compile/source_filter.hpp"
#include "harness/document/value.hpp"
#include "harness/support/build_flags.hpp"

namespace avrhil {
namespace {

using Names = std::vector<std::string>;

constexpr std::size_t most_libraries = 500;

Names files_below(const SourceTree& tree, const std::string& folder) {
  Names names;
  for (auto file = tree.files.lower_bound(folder.empty() ? "" : folder + '/');
       file != tree.files.end() && is_below(file->first, folder); ++file) {
    names.push_back(file->first);
  }
  return names;
}

Names folders_in(const SourceTree& tree, const std::string& folder) {
  Names names;
  for (const std::string& file : files_below(tree, folder)) {
    const std::size_t end = file.find('/', folder.size() + 1);
    if (end != std::string::npos && (names.empty() || names.back() != file.substr(0, end))) {
      names.push_back(file.substr(0, end));
    }
  }
  return names;
}

// A library.json may have a text or a list of them for most keys.
Names texts_of(const document::Value* table, const char* key) {
  const document::Value* value = table != nullptr ? table->find(key) : nullptr;
  if (value == nullptr || value->is_scalar()) {
    return value != nullptr ? Names{value->text} : Names{};
  }
  Names texts;
  for (const document::Value& item : value->items) {
    texts.push_back(item.text);
  }
  return texts;
}

std::string joined_by_spaces(const Names& texts) {
  std::string whole;
  for (const std::string& text : texts) {
    whole += text + ' ';
  }
  return whole;
}

class LibraryFinder {
 public:
  LibraryFinder(const SourceTree& tree, const PlatformioFile& file, const std::string& environment,
                Project& project)
      : tree_(tree),
        file_(file),
        environment_(environment),
        section_("env:" + environment),
        root_(folder_of(project.settings_file)),
        project_(project),
        sources_(platformio_sources(tree)) {}

  void run() {
    const Names dependencies = file_.list(section_, "lib_deps");
    project_.wishes = wishes_of_dependencies(dependencies, environment_);
    project_.wishes.ignored = file_.list(section_, "lib_ignore");
    const std::string archive = lower_case(file_.text(section_, "lib_archive"));
    project_.archives_libraries = archive != "no" && archive != "false" && archive != "0";
    hide(path_of(file_.text("platformio", "test_dir")));

    for (const std::string& name : file_.list(section_, "lib_extra_dirs")) {
      if (is_in_source(name, "lib_extra_dirs")) {
        add_libraries_in(path_of(name));
      }
    }
    if (const std::string name = file_.text("platformio", "lib_dir");
        is_in_source(name, "lib_dir")) {
      add_libraries_in(path_of(name));
    }
    for (const std::string& entry : dependencies) {
      for (const std::string scheme : {"symlink://", "file://", "."}) {
        const std::size_t start =
            scheme == "." && !entry.starts_with('.') ? std::string::npos : entry.find(scheme);
        if (start != std::string::npos) {
          const std::string name = entry.substr(scheme == "." ? 0 : start + scheme.size());
          if (is_in_source(name, "lib_deps")) {
            add_library(path_of(name));
          }
          break;
        }
      }
    }
    add_downloaded_libraries();
    mark_included_libraries();
  }

 private:
  std::string path_of(std::string name) const {
    std::replace(name.begin(), name.end(), '\\', '/');
    return joined(root_, name);
  }

  bool has(const std::string& folder, const char* name) const {
    return tree_.files.contains(joined(folder, name));
  }

  void hide(const std::string& folder) {
    if (std::none_of(project_.sources.begin(), project_.sources.end(),
                     [&](const std::string& source) { return is_below(source, folder); })) {
      project_.wishes.hidden_folders.push_back(folder);
    }
  }

  bool is_in_source(const std::string& name, const std::string& key) const {
    const bool is_outside = !path_within(root_, name);
    if (is_outside) {
      file_.warn(file_.origin(section_, key),
                 fmt::format("{} names {}, which lies outside the source; --libraries can give it",
                             key, name));
    }
    return !is_outside;
  }

  // Each environment has its own copies. Another's will do when this one has none.
  void add_downloaded_libraries() {
    const std::string top = path_of(file_.text("platformio", "libdeps_dir"));
    const Names copies = folders_in(tree_, top);
    const std::string own = joined(top, environment_);
    for (const std::string& folder : copies) {
      const bool has_own = std::ranges::count(copies, own) > 0;
      folder == (has_own ? own : copies.front()) ? add_libraries_in(folder) : hide(folder);
    }
  }

  void add_libraries_in(const std::string& folder) {
    for (const std::string& library : folders_in(tree_, folder)) {
      add_library(library);
    }
  }

  document::Value manifest_of(const std::string& folder) const {
    const std::string name = joined(folder, "library.json");
    try {
      return has(folder, "library.json") ? document::parse_json(tree_.files.at(name), name, {})
                                         : document::Value{};
    } catch (const InputError&) {
      return {};  // as PlatformIO does
    }
  }

  // The first of these folders that holds anything, or else the library's own.
  std::string subfolder(const std::string& folder, const Names& names) const {
    for (const std::string& name : names) {
      if (!files_below(tree_, joined(folder, name)).empty()) {
        return joined(folder, name);
      }
    }
    return folder;
  }

  bool is_for_arduino(const std::string& folder) const {
    const Names files = files_below(tree_, folder);
    return has(folder, "library.properties") ||
           (project_.uses_arduino && !has(folder, "library.json") &&
            std::any_of(files.begin(), files.end(), [&](const std::string& file) {
              return includes_arduino_h(tree_.files.at(file));
            }));
  }

  void add_library(const std::string& folder) {
    if (project_.libraries.size() == most_libraries) {
      throw BuildError(fmt::format("the project has more than {} libraries", most_libraries));
    }
    const document::Value manifest = manifest_of(folder);
    Names names = texts_of(&manifest, "name");
    names.push_back(std::filesystem::path(folder).filename());
    if (has(folder, "library.properties")) {
      names.push_back(
          property(parse_properties(tree_.files.at(joined(folder, "library.properties"))), "name"));
    }
    if (std::ranges::find_first_of(names, project_.wishes.ignored) != names.end()) {
      hide(folder);
      return;
    }
    for (const char* name : {"example", "examples", "test", "tests"}) {
      hide(joined(folder, name));
    }

    const document::Value* build = manifest.find("build");
    const auto with = [&](const char* key, const Names& usual) {
      Names choices = texts_of(build, key);
      choices.insert(choices.end(), usual.begin(), usual.end());
      return subfolder(folder, choices);
    };
    const std::string source_folder = with("srcDir", {"src", "Src"});
    std::string filter = joined_by_spaces(texts_of(build, "srcFilter"));
    if (filter.empty()) {
      filter = source_folder == folder && is_for_arduino(folder)
                   ? "+<*> -<*/> +<utility/*> -<utility/*/>"
                   : "+<*> -<example/> -<examples/> -<test/> -<tests/>";
    }
    BundledLibrary library{.folder = folder,
                           .include_folders = {source_folder},
                           .sources = filter_sources(sources_, source_folder, filter),
                           .links_as_archive = project_.archives_libraries &&
                                               texts_of(build, "libArchive") != Names{"false"}};
    if (const std::string headers = with("includeDir", {"include", "Include"}); headers != folder) {
      library.include_folders.insert(library.include_folders.begin(), headers);
    }
    for (const std::string& flag : platformio_flags(tree_, file_, texts_of(build, "flags"), folder,
                                                    joined(folder, "library.json"))) {
      if (flag.starts_with("-I")) {
        library.include_folders.push_back(flag.substr(2));
      } else if (flag.starts_with("-l") || flag.starts_with("-Wl,")) {
        project_.flags.added.push_back(flag);
      } else if (!flag.starts_with("-include")) {
        library.flags.push_back(flag);
      }
    }
    std::erase_if(library.include_folders, climbs_out);
    project_.libraries.push_back(std::move(library));
  }

  // The compiler misses the header of most libraries, and so tells that they are used. It does not
  // miss one that is named by its path, or that a flag has put in reach.
  void mark_included_libraries() {
    Names folders = project_.include_folders;
    for (const Names* flags : {&project_.flags.added, &project_.flags.for_own_sources}) {
      for (const std::string& flag : *flags) {
        if (flag.starts_with("-I")) {
          folders.push_back(flag.substr(2));
        }
      }
    }
    Names waiting = project_.sources;
    waiting.insert(waiting.end(), project_.tabs.begin(), project_.tabs.end());
    std::set<std::string> seen(waiting.begin(), waiting.end());
    const auto visit = [&](const std::string& file) {
      if (seen.insert(file).second) {
        waiting.push_back(file);
      }
    };
    folders.insert(folders.begin(), "");
    while (!waiting.empty()) {
      const std::string includer = waiting.back();
      waiting.pop_back();
      folders.front() = folder_of(includer);
      for (const std::string_view name : included_names(tree_.files.at(includer))) {
        const auto folder = std::find_if(folders.begin(), folders.end(), [&](const auto& each) {
          return tree_.files.contains(joined(each, std::string(name)));
        });
        if (folder == folders.end()) {
          continue;
        }
        const std::string header = joined(*folder, std::string(name));
        visit(header);
        for (BundledLibrary& library : project_.libraries) {
          if (!library.is_used && is_below(header, library.folder)) {
            library.is_used = true;
            std::for_each(library.sources.begin(), library.sources.end(), visit);
          }
        }
      }
    }
  }

  const SourceTree& tree_;
  const PlatformioFile& file_;
  std::string environment_;
  std::string section_;
  std::string root_;
  Project& project_;
  Names sources_;
};

}  // namespace

void add_platformio_libraries(const SourceTree& tree, const PlatformioFile& file,
                              const std::string& environment, Project& project) {
  LibraryFinder(tree, file, environment, project).run();
}

Names platformio_flags(const SourceTree& tree, const PlatformioFile& file, const Names& lines,
                       const std::string& folder, const std::string& origin) {
  std::string text;
  for (const std::string& line : lines) {
    if (line.starts_with('!')) {
      file.warn(origin, fmt::format("no command is run, so the flags of \"{}\" are missing", line));
    } else {
      text += line + '\n';
    }
  }
  SortedFlags sorted;
  try {
    sorted = sort_flags(text, "");
  } catch (const InputError& error) {
    file.warn(origin, fmt::format("{}, so all are left out", error.what()));
  }
  for (const std::string& flag : sorted.refused) {
    file.warn(origin, fmt::format("the flag {} is left out", flag));
  }
  for (std::string& flag : sorted.followed) {
    if (flag.starts_with("-I")) {
      if (climbs_out(joined(folder, flag.substr(2)))) {
        file.warn(origin, fmt::format("{} names a folder outside the source", flag));
      }
      flag = "-I" + joined(folder, flag.substr(2));
    } else if (flag.starts_with("-include") &&
               tree.files.contains(joined(folder, flag.substr(8)))) {
      flag = "-include" + joined(folder, flag.substr(8));
    }
  }
  return sorted.followed;
}

Names platformio_sources(const SourceTree& tree) {
  Names names;
  for (const auto& [name, code] : tree.files) {
    if (kind_of(name) == FileKind::code ||
        (kind_of(name) == FileKind::assembly && is_gnu_assembly(code))) {
      names.push_back(name);
    }
  }
  return names;
}

}  // namespace avrhil
