#include "harness/compile/workspace.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <cstring>
#include <fstream>
#include <sstream>

#include "harness/support/escape.hpp"

namespace avrhil {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view way_round_the_sandbox =
    "Builds run inside bubblewrap, so that a source can read nothing but its own files. In a "
    "container that holds nothing private, or for a source that you trust, pass --no-sandbox.";

// Only what a tool says in its own name counts: a source can put any words in an #error.
bool tool_says(const std::string& output, std::initializer_list<std::string_view> phrases) {
  std::istringstream lines(output);
  for (std::string line; std::getline(lines, line);) {
    const bool is_about_source = line.starts_with(' ') ||
                                 line.find("#error") != std::string::npos ||
                                 line.find("static assertion") != std::string::npos;
    if (!is_about_source &&
        std::any_of(phrases.begin(), phrases.end(), [&](std::string_view phrase) {
          return line.find(phrase) != std::string::npos;
        })) {
      return true;
    }
  }
  return false;
}

}  // namespace

Workspace::Workspace(const Toolchain& toolchain, const BuildOptions& options,
                     const fs::path& parent)
    : toolchain_(toolchain),
      options_(options),
      folder_(parent),
      readable_(toolchain.folders()),
      seconds_left_(static_cast<double>(options.limits.build_seconds)) {
  for (const char* name : {"src", "out", "tmp"}) {
    fs::create_directory(folder_.path() / name);
  }
}

fs::path Workspace::path_of(const std::string& file) const {
  return (folder_.path() / "src" / file).lexically_normal();
}

fs::path Workspace::working_folder() const {
  return (options_.sandbox ? "/avrhil-build" : folder_.path()) / "src";
}

void Workspace::write(const std::string& file, std::string_view bytes) const {
  const fs::path path = path_of(file);
  fs::create_directories(path.parent_path());
  std::ofstream stream(path, std::ios::binary);
  stream << bytes;
  stream.close();
  if (!stream) {
    throw InputError(path.string(), fmt::format("cannot be written: {}", std::strerror(errno)));
  }
}

std::vector<std::string> Workspace::sandbox_words() const {
  const auto bubblewrap = find_program("bwrap");
  if (!bubblewrap) {
    throw InputError(fmt::format("bwrap is not on PATH; install the package bubblewrap.\n{}",
                                 way_round_the_sandbox));
  }
  // As process 1 the tool is waited for directly, so that its processor time is known.
  std::vector<std::string> words{*bubblewrap,  "--unshare-all", "--die-with-parent",
                                 "--as-pid-1", "--new-session", "--cap-drop",
                                 "ALL"};
  for (const fs::path& path : readable_) {
    words.insert(words.end(), {"--ro-bind", path, path});
  }
  words.insert(words.end(), {"--dev-bind", "/dev/null", "/dev/null", "--bind", folder_.path(),
                             working_folder().parent_path(), "--remount-ro", "/", "--chdir",
                             working_folder(), "--"});
  return words;
}

std::optional<std::string> Workspace::run(const std::string& tool,
                                          const std::vector<std::string>& arguments) {
  const Limits& limits = options_.limits;
  ProcessRequest request{
      .words = options_.sandbox ? sandbox_words() : std::vector<std::string>{},
      .environment = {"PATH=" + toolchain_.programs.string(), "TMPDIR=../tmp", "LC_ALL=C"},
      .folder = path_of(""),
      .processor_seconds = static_cast<std::uint64_t>(std::max(std::ceil(seconds_left_), 1.0)),
      .memory_bytes = limits.build_bytes,
      .file_bytes = limits.image_bytes,
      // Processor time decides, so that a busy host fails nobody. This only ends a wait for ever.
      .wall_seconds = 600 + 20 * std::min<std::uint64_t>(limits.build_seconds, 1'000'000)};
  request.words.push_back(toolchain_.programs / tool);
  request.words.insert(request.words.end(), arguments.begin(), arguments.end());

  const ProcessResult result = run_process(request);
  seconds_left_ -= result.processor_seconds;
  if (seconds_left_ <= 0 || (!result.succeeded && tool_says(result.output, {"CPU time limit"}))) {
    throw BuildError(
        fmt::format("the build took longer than the limit of {} s; --max-build-seconds raises it",
                    limits.build_seconds));
  }
  if (result.succeeded) {
    return std::nullopt;
  }
  refuse_if_not_the_source(result);
  if (tool_says(result.output, {"out of memory", "emory exhausted", "Cannot allocate memory"})) {
    throw BuildError(fmt::format(
        "the build needed more memory than the limit of {} bytes; --max-build-bytes raises it",
        limits.build_bytes));
  }
  if (tool_says(result.output, {"File size limit exceeded", "File too large"})) {
    throw BuildError(fmt::format(
        "the build made a file larger than the limit of {} bytes; --max-image-bytes raises it",
        limits.image_bytes));
  }
  return result.output;
}

void Workspace::refuse_if_not_the_source(const ProcessResult& result) const {
  std::string output = printable(result.output);
  output.erase(output.find_last_not_of('\n') + 1);
  if (output.starts_with("bwrap: ")) {
    throw InputError(
        fmt::format("bubblewrap cannot start here ({}).\n{}", output, way_round_the_sandbox));
  }
  if (result.was_killed || output.empty() ||
      tool_says(output, {"No space left on device", "Disk quota exceeded", "Input/output error",
                         "error: Killed", "error: Terminated", "Killed signal", "[Killed]",
                         "error trying to exec", "vfork: ", "Too many open files",
                         "error while loading shared libraries"})) {
    throw InputError(fmt::format("the compiler could not do its work on this host: {}",
                                 output.empty() ? "it was killed" : output));
  }
}

}  // namespace avrhil
