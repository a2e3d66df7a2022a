#include "harness/compile/main_file.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <iterator>
#include <map>
#include <set>
#include <tuple>

#include "harness/compile/build_options.hpp"
#include "harness/compile/file_names.hpp"
#include "harness/compile/studio.hpp"
#include "harness/support/escape.hpp"

namespace avrhil {
namespace {

namespace fs = std::filesystem;
using Names = std::vector<std::string>;

Definition start_in(const SourceTree& tree, const std::string& file) {
  return is_compiled(kind_of(file)) ? program_start_in(tree.files.at(file)) : Definition::always;
}

// Nothing but the empty setup() and loop() of a new sketch.
bool is_blank(std::string_view code) {
  static const std::set<std::string_view> words{"void", "setup", "loop", "(", ")", "{", "}"};
  const std::vector<Token> tokens = split_into_tokens(code);
  return std::all_of(tokens.begin(), tokens.end(),
                     [](const Token& token) { return words.contains(token.text); });
}

// Every platformio.ini, and every source with main() or setup().
Names possible_programs(const SourceTree& tree) {
  const auto defines = [&](const std::string& file, std::string_view function) {
    return defines_function(tree.files.at(file), function);
  };
  Names names = tree.names_of(FileKind::settings);
  bool has_main = false;
  for (const FileKind kind : {FileKind::sketch, FileKind::code}) {
    for (const std::string& file : tree.names_of(kind)) {
      if (defines(file, "main") || defines(file, "setup")) {
        names.push_back(file);
        has_main = has_main || defines(file, "main");
      }
    }
  }
  // In plain C, setup() is just a function that main() calls.
  std::erase_if(names, [&](const std::string& file) {
    return has_main && kind_of(file) == FileKind::code && !defines(file, "main") &&
           !defines(file, "loop");
  });
  return names;
}

// Leaves out what is only a part of another program of its folder: a main() for the desktop under
// an #if, a main() that calls the sketch, or the blank sketch that lets the IDE open plain C.
Names without_parts(const SourceTree& tree, Names names) {
  std::map<std::string, std::string> sketches;  // by folder
  std::set<std::string> folders_with_main;
  for (const std::string& file : names) {
    const std::string& code = tree.files.at(file);
    if (kind_of(file) == FileKind::sketch && defines_function(code, "setup")) {
      std::string& first = sketches.try_emplace(folder_of(file), file).first->second;
      first = start_in(tree, file) > start_in(tree, first) ? file : first;
    } else if (definition_of(code, "main") == Definition::always && !calls_sketch(code)) {
      folders_with_main.insert(folder_of(file));
    }
  }
  std::erase_if(names, [&](const std::string& file) {
    const auto sketch = sketches.find(folder_of(file));
    if (sketch == sketches.end() || !is_compiled(kind_of(file))) {
      return false;
    }
    const std::string& code = tree.files.at(file);
    return (file != sketch->second &&
            (start_in(tree, file) != Definition::always || calls_sketch(code))) ||
           (folders_with_main.contains(folder_of(file)) && is_blank(code));
  });
  return names;
}

// Studio builds only what a project lists, so a second main() in its folder is a leftover.
Names without_unlisted(const SourceTree& tree, Names names) {
  std::set<std::string> listed;
  Names folders;
  for (const StudioFiles& project : list_studio_projects(tree)) {
    listed.insert(project.sources.begin(), project.sources.end());
    if (std::ranges::find_first_of(names, project.sources) != names.end()) {
      folders.push_back(folder_of(project.project_file));
    }
  }
  std::erase_if(names, [&](const std::string& file) {
    return kind_of(file) == FileKind::code && !listed.contains(file) &&
           std::ranges::any_of(folders, [&](const auto& folder) { return is_below(file, folder); });
  });
  return names;
}

// The entry files of Studio's projects, or else those that no other includes.
Names assembler_programs(const SourceTree& tree) {
  const Names all = tree.names_of(FileKind::assembly);
  if (all.empty() || !tree.named_file.empty()) {
    return all.empty() ? all : Names{tree.named_file};
  }
  Names names;
  for (const StudioFiles& project : list_studio_projects(tree)) {
    std::ranges::copy_if(project.sources, std::back_inserter(names),
                         [](const auto& file) { return kind_of(file) == FileKind::assembly; });
  }
  if (!names.empty()) {
    return names;
  }
  std::set<std::string> included;
  for (const auto& [file, code] : tree.files) {
    for (const std::string_view name : included_names(code)) {
      included.insert(base_name_in_any_case(std::string(name)));
    }
  }
  std::ranges::copy_if(all, std::back_inserter(names), [&](const std::string& file) {
    return !included.contains(base_name_in_any_case(file));
  });
  return names.empty() ? all : names;
}

// The linker's message will say what is missing, unless macros or assembly supply it.
Names stand_ins_for_a_program(const SourceTree& tree) {
  for (const FileKind kind : {FileKind::sketch, FileKind::code}) {
    if (const Names names = tree.names_of(kind); !names.empty()) {
      return {tree.named_file.empty() || kind_of(tree.named_file) != kind ? names.front()
                                                                          : tree.named_file};
    }
  }
  Names images = tree.names_of(FileKind::image);
  // An image tells which of several programs was meant.
  if (Names names = assembler_programs(tree);
      !names.empty() && (names.size() == 1 || images.empty())) {
    return names;
  }
  if (images.empty()) {
    throw BuildError(printable_line(tree.name) + ": holds nothing to build");
  }
  return images;
}

bool has_another_diagram(const SourceTree& tree, const std::string& file) {
  for (fs::path folder = folder_of(file); folder.has_filename(); folder = folder.parent_path()) {
    if (tree.nested_projects.contains(folder.string())) {
      return true;
    }
  }
  return false;
}

// Prefers what is not an example or another project's, then what is nearest the top, then a telling
// name.
auto rank_of(const SourceTree& tree, const std::string& file) {
  const fs::path path = lower_case(file);
  const bool has_folders_name = is_named_after_its_folder(tree, file);
  const bool is_guarded = start_in(tree, file) == Definition::conditional;
  const bool is_self_test = is_guarded && kind_of(file) == FileKind::code && path.stem() != "main";
  const bool is_wokwis = tree.wokwi_sketches.contains(file);
  return std::tuple(is_aside(file), has_another_diagram(tree, file),
                    !(is_wokwis && folder_of(file).empty()), kind_of(file) != FileKind::settings,
                    is_self_test, std::count(file.begin(), file.end(), '/'),
                    path.extension() == ".hex", file.find("with_bootloader") != std::string::npos,
                    !is_wokwis, !has_folders_name, path.stem() != "main", is_guarded);
}

// Two versions may differ only in a file beside the main one.
bool is_copy(const SourceTree& tree, const std::string& file, const std::string& other) {
  const auto neighbours = [&](const std::string& name) {
    std::multiset<std::string_view> contents;
    for (const auto& [neighbour, bytes] : tree.files) {
      const FileKind kind = kind_of(neighbour);
      if (is_below(neighbour, folder_of(name)) && kind != FileKind::studio &&
          kind != FileKind::manifest) {
        contents.insert(bytes);
      }
    }
    return contents;
  };
  return tree.files.at(file) == tree.files.at(other) && neighbours(file) == neighbours(other);
}

// Grading the wrong one of two versions would go unnoticed, so a tie is refused.
std::string best_of(const SourceTree& tree, const Names& candidates) {
  std::multimap<decltype(rank_of(tree, "")), std::string> ranked;
  for (const std::string& file : candidates) {
    ranked.emplace(rank_of(tree, file), file);
  }
  const auto& [best_rank, best] = *ranked.begin();
  for (const auto& [rank, other] : ranked) {
    if (rank == best_rank && !is_copy(tree, best, other)) {
      throw ReviewError(printable_line(
          fmt::format("{}: holds more than one program ({} and {}); keep only the one to build",
                      tree.name, best, other)));
    }
  }
  return best;
}

}  // namespace

bool is_named_after_its_folder(const SourceTree& tree, const std::string& file) {
  const fs::path path = lower_case((tree.root / file).string());
  return path.stem() == path.parent_path().filename();
}

MainFile choose_main_file(const SourceTree& tree) {
  Names names = possible_programs(tree);
  const std::string& named = tree.named_file;
  if (!named.empty()) {
    std::erase_if(names, [](const std::string& file) {
      return !folder_of(file).empty() || !is_compiled(kind_of(file));
    });
  }
  const bool is_named = std::find(names.begin(), names.end(), named) != names.end();
  names = without_unlisted(tree, without_parts(tree, std::move(names)));
  MainFile chosen{is_named ? named
                           : best_of(tree, names.empty() ? stand_ins_for_a_program(tree) : names)};
  for (const std::string& file : names) {
    if (is_compiled(kind_of(chosen.name)) && is_compiled(kind_of(file)) && !is_aside(file) &&
        start_in(tree, file) == Definition::always && file != chosen.name) {
      chosen.rivals.push_back(file);
    }
  }
  return chosen;
}

}  // namespace avrhil
