#include "harness/compile/project_build.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "harness/compile/file_names.hpp"
#include "harness/support/escape.hpp"

namespace avrhil {
namespace {

LibraryError does_not_compile(const Library& library, const BuildError& error) {
  return {library.folder.string(), fmt::format("does not compile:\n{}", error.what())};
}

CompilerFlags flags_for(const BuildTools& tools, const Project& project,
                        const BoardDescription& board, const ProjectFlags& own) {
  return compiler_flags(
      tools.toolchain, {board, project.uses_arduino, tools.options.debug || project.avoids_lto, own,
                        project.uses_arduino ? tools.platforms.other_core(board) : std::nullopt,
                        tools.options.is_hurried});
}

}  // namespace

ProjectBuild::ProjectBuild(const BuildTools& tools, const SourceTree& tree, const Project& project,
                           const BoardDescription& board, Forks& forks, double& seconds_left)
    : tree_(tree),
      project_(project),
      forks_(forks),
      flags_(flags_for(tools, project, board, project.flags)),
      plain_flags_(project.flags == ProjectFlags{} ? flags_ : flags_for(tools, project, board, {})),
      compilation_(tools, flags_, tree, forks, seconds_left) {
  compilation_.headers().follow(project.wishes);
  for (const std::string& folder : project.include_folders) {
    compilation_.headers().add_include_folder(folder);
  }
  for (const std::string& folder : flags_.include_folders) {
    if (const std::string path = joined("", folder); !climbs_out(path)) {
      compilation_.headers().add_include_folder(path);
    }
  }
  for (const std::string& header : flags_.forced_headers) {
    compilation_.headers().force_header(header);
  }
}

// The IDE adds Arduino.h only when the first tab lacks it, so that a #define above it counts.
void ProjectBuild::compile_sketch(const std::vector<std::string>& tabs) {
  compilation_.compile_sketch(
      tabs, project_.always_adds_arduino_h || !includes_arduino_h(tree_.files.at(tabs.front())));
}

// Online editors accept a .cpp file that is written like a sketch, and some save a sketch as .c.
void ProjectBuild::compile_source(const std::string& source) {
  const std::string& code = tree_.files.at(source);
  const std::string_view language =
      project_.capital_c_is_c && source.ends_with(".C") ? "c" : language_of(source);
  const bool is_cpp = language == "c++";
  const bool has_entry = defines_function(code, "setup") || defines_function(code, "loop");
  const bool may_be_sketch = project_.uses_arduino && (is_cpp || (has_entry && language == "c"));
  // Without Arduino.h this would compile, but to a name that the core does not call.
  if (may_be_sketch && has_entry && (is_cpp || code.find("Arduino.h") == std::string::npos)) {
    compile_sketch({source});
    return;
  }
  try {
    compilation_.compile(source, language);
  } catch (const BuildError& error) {
    if (!may_be_sketch ||
        std::string_view(error.what()).find(": error: ") == std::string_view::npos) {
      throw;
    }
    compilation_.compile_sketch({source}, true);
    notes_.push_back(
        fmt::format("{} compiles only as a sketch does: it lacks #include <Arduino.h>, or uses a "
                    "function before declaring it",
                    printable_line(source)));
  }
}

void ProjectBuild::compile_unsettled(const std::vector<std::string>& sources) {
  for (const std::string& source : sources) {
    if (settled_.insert(source).second) {
      compile_source(source);
    }
  }
}

void ProjectBuild::compile_bundled(const BundledLibrary& library) {
  for (const std::string& folder : library.include_folders) {
    compilation_.headers().add_include_folder(folder);
  }
  const std::size_t kept = compilation_.object_count();
  compilation_.set_extra_flags(library.flags);
  compile_unsettled(library.sources);
  if (library.links_as_archive) {
    compilation_.archive_after(kept);
  }
}

void ProjectBuild::compile_own_sources() {
  settled_ = project_.left_out;
  settled_.insert(project_.excluded.begin(), project_.excluded.end());
  compilation_.set_extra_flags(flags_.for_own_sources);
  if (!project_.tabs.empty()) {
    compile_sketch(project_.tabs);
  }
  compile_unsettled(project_.sources);
  for (const BundledLibrary& library : project_.libraries) {
    if (library.is_used) {
      compile_bundled(library);
    }
  }
  const std::vector<std::string>& folders = compilation_.headers().bundled_folders();
  // NOLINTNEXTLINE(modernize-loop-convert): compiling one can add another to the list
  for (std::size_t index = 0; index < folders.size(); ++index) {
    const auto library = std::ranges::find_if(project_.libraries, [&](const BundledLibrary& each) {
      return is_below(folders[index] + '/', each.folder);
    });
    if (library != project_.libraries.end()) {
      compile_bundled(*library);
      continue;
    }
    std::vector<std::string> sources = bundled_sources(tree_, folders[index]);
    sort_as_linked(sources);
    compilation_.set_extra_flags(flags_.for_own_sources);
    compile_unsettled(sources);
  }
  compilation_.set_extra_flags({});
}

void ProjectBuild::add_library(const PrebuiltLibraries& prebuilt, const Library& library) {
  const bool as_archive = library.links_as_archive || project_.archives_libraries;
  // What has seen a file of the program's is never kept for another.
  if (!flags_.forced_headers.empty()) {
    compilation_.compile_library(library, as_archive);
    return;
  }
  try {
    prebuilt.add_to(compilation_, library, as_archive, flags_, forks_);
  } catch (const BuildError& error) {
    const std::string& header = error.missing_header();
    // One that needs a header of the program's is compiled for this program alone.
    if (!library.is_core && !header.empty() && compilation_.headers().is_in_tree(header)) {
      compilation_.compile_library(library, as_archive);
    } else if (project_.flags == ProjectFlags{}) {
      throw does_not_compile(library, error);
    } else {
      check_without_own_flags(prebuilt, library);
      throw;
    }
  }
}

// A library that does not compile even without the program's flags is not the program's fault.
void ProjectBuild::check_without_own_flags(const PrebuiltLibraries& prebuilt,
                                           const Library& library) {
  try {
    prebuilt.add_to(compilation_, library, library.links_as_archive, plain_flags_, forks_);
  } catch (const BuildError& error) {
    throw does_not_compile(library, error);
  }
}

std::string ProjectBuild::run(const PrebuiltLibraries& prebuilt) {
  const HeaderSearch& headers = compilation_.headers();
  // The IDE finds every library before it compiles anything. Most programs need only one round.
  for (bool is_done = false; !is_done;) {
    compilation_.start_again();
    notes_ = project_.notes;
    compile_own_sources();
    const std::size_t bundled = headers.bundled_folders().size();
    // NOLINTNEXTLINE(modernize-loop-convert): compiling one can add another to the list
    for (std::size_t index = 0; index < headers.used_libraries().size(); ++index) {
      add_library(prebuilt, *headers.used_libraries()[index]);
    }
    is_done = !compilation_.is_out_of_date() && bundled == headers.bundled_folders().size();
  }
  if (project_.uses_arduino) {
    add_library(prebuilt, library_of(flags_.core));
  }
  if (flags_.core.is_installed) {
    notes_.push_back("it is built with the core in " +
                     printable_line(flags_.core.platform.string()));
  }
  return compilation_.link(project_.links_as_group);
}

}  // namespace avrhil
