// Compiles sources in a workspace, and finds each header that the compiler says is missing.
#pragma once

#include <set>
#include <string>
#include <vector>

#include "harness/compile/libraries.hpp"
#include "harness/compile/source_tree.hpp"
#include "harness/compile/workspace.hpp"

namespace avrhil {

// Asking the compiler, as the IDE does, links no library that an #if has left out.
// Each function throws BuildError with the compiler's messages.
class Compilation {
 public:
  Compilation(Workspace& workspace, const CompilerFlags& flags, const Libraries& libraries,
              const SourceTree& tree);

  void add_include_folder(const std::string& folder);
  void add_library(const Library& library);

  void compile(const std::string& source);
  // As one file, with Arduino.h and prototypes.
  void compile_sketch(const std::vector<std::string>& tabs, std::uint64_t max_bytes);
  // Each returns the file that it made.
  std::string archive();
  std::string link(const std::vector<std::string>& more_inputs);

  const std::vector<std::string>& objects() const { return objects_; }
  // Both grow as headers are found.
  const std::vector<const Library*>& used_libraries() const { return used_libraries_; }
  const std::vector<std::string>& bundled_folders() const { return bundled_folders_; }

 private:
  void run_compiler(const std::string& language, const std::vector<std::string>& arguments);
  bool find_header(const std::string& header);
  bool find_in_tree(const std::string& header, bool any_case);
  bool find_installed_in_any_case(const std::string& header);
  void add_alias(const std::string& header, const std::string& real_name);
  std::string debug_map() const;
  std::string next_object() const;
  [[noreturn]] void throw_missing(const std::string& messages, const std::string& header) const;

  Workspace& workspace_;
  const CompilerFlags& flags_;
  const Libraries& libraries_;
  const SourceTree& tree_;
  std::vector<std::string> include_flags_;
  std::set<std::string> sought_headers_;
  std::vector<const Library*> used_libraries_;
  std::vector<std::string> bundled_folders_;
  std::vector<std::string> objects_;
};

}  // namespace avrhil
