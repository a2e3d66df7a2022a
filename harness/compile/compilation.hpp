// Compiles and links sources in a workspace of its own.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "harness/compile/cache.hpp"
#include "harness/compile/header_search.hpp"
#include "harness/compile/workspace.hpp"

namespace avrhil {

// What all builds of one run share.
struct BuildTools {
  explicit BuildTools(BuildOptions wanted);

  BuildOptions options;
  Toolchain toolchain;
  UserFolders user;
  Platforms platforms;
  Libraries libraries;
  TemporaryFolder scratch;
};

// Each function throws BuildError with the compiler's messages, or as Workspace::run() does.
class Compilation {
 public:
  Compilation(const BuildTools& tools, const CompilerFlags& flags, const SourceTree& tree,
              Forks& forks, double& seconds_left);

  HeaderSearch& headers() { return headers_; }

  void compile(const std::string& source, std::string_view language);
  // As one file, with prototypes.
  void compile_sketch(const std::vector<std::string>& tabs, bool adds_arduino_h);
  void compile_library(const Library& library, bool as_archive);
  // Puts all objects but the first `kept` into an archive, of which the link takes what it needs.
  void archive_after(std::size_t kept);
  std::size_t object_count() const { return objects_.size(); }
  // For what is compiled from now on.
  void set_extra_flags(const std::vector<std::string>& flags) { extra_flags_ = flags; }
  // An object or an archive that was compiled elsewhere.
  void add_prebuilt(const NamedBytes& file);

  // Whether a file was compiled before some library was found, which __has_include would notice.
  bool is_out_of_date() const { return fewest_libraries_ < headers_.used_libraries().size(); }
  // Forgets the objects, but not where the headers are.
  void start_again();

  std::vector<NamedBytes> objects() const;
  // In a group, archives may need each other in any order.
  std::string link(bool as_group);

 private:
  void run_compiler(std::string_view language, const std::vector<std::string>& arguments);
  std::string preprocess(const std::string& source);
  std::string read_preprocessed(const std::string& file) const;
  std::string debug_map() const;
  std::string new_file(std::string_view extension);
  NamedBytes read(const std::string& file) const;

  const Limits& limits_;
  const CompilerFlags& flags_;
  const SourceTree& tree_;
  Workspace workspace_;
  HeaderSearch headers_;
  std::vector<std::string> objects_;
  std::size_t files_made_ = 0;
  std::vector<std::string> extra_flags_;
  std::string refusal_;  // all the messages of a compiler that has just failed
  std::size_t fewest_libraries_ = SIZE_MAX;
};

}  // namespace avrhil
