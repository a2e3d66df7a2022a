// A temporary folder in which the toolchain runs, inside bubblewrap, on one budget of time.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "harness/compile/build_options.hpp"
#include "harness/compile/cache.hpp"
#include "harness/compile/process.hpp"
#include "harness/compile/toolchain.hpp"

namespace avrhil {

// Tools run in its src/, and every path that it takes is relative to that. They write to ../out/.
class Workspace {
 public:
  Workspace(const Toolchain& toolchain, const BuildOptions& options,
            const std::filesystem::path& parent);

  void write(const std::string& file, std::string_view bytes) const;
  std::filesystem::path path_of(const std::string& file) const;
  // src/ as the tools see it.
  std::filesystem::path working_folder() const;
  void allow_reading(const std::filesystem::path& folder) { readable_.push_back(folder); }

  // Returns the tool's messages when it fails. Throws BuildError when it passes a limit, and
  // InputError when the failure is the host's.
  std::optional<std::string> run(const std::string& tool,
                                 const std::vector<std::string>& arguments);

 private:
  std::vector<std::string> sandbox_words() const;
  void refuse_if_not_the_source(const ProcessResult& result) const;

  const Toolchain& toolchain_;
  const BuildOptions& options_;
  TemporaryFolder folder_;
  std::vector<std::filesystem::path> readable_;
  double seconds_left_;
};

}  // namespace avrhil
