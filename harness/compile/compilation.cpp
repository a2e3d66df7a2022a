#include "harness/compile/compilation.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "harness/compile/file_names.hpp"
#include "harness/compile/newer_syntax.hpp"
#include "harness/compile/prototypes.hpp"
#include "harness/compile/words.hpp"
#include "simulator/support/text_file.hpp"

namespace avrhil {
namespace {

namespace fs = std::filesystem;

constexpr const char* preprocessed = "../out/sketch.ii";

std::string without(std::string text, const std::string& part) {
  for (std::size_t at = text.find(part); at != std::string::npos; at = text.find(part, at)) {
    text.erase(at, part.size());
  }
  return text;
}

}  // namespace

BuildTools::BuildTools(BuildOptions wanted)
    : options(std::move(wanted)),
      toolchain(find_toolchain()),
      user(find_user_folders()),
      platforms(toolchain, user),
      libraries(options.libraries, toolchain, user, platforms) {}

Compilation::Compilation(const BuildTools& tools, const CompilerFlags& flags,
                         const SourceTree& tree, Forks& forks, double& seconds_left)
    : limits_(tools.options.limits),
      flags_(flags),
      tree_(tree),
      workspace_(tools.toolchain, tools.options, tools.scratch.path(), seconds_left),
      headers_(workspace_, tools.libraries, tree, flags, forks) {
  if (!flags.core.platform.empty()) {
    workspace_.allow_reading(flags.core.folder);
    workspace_.allow_reading(flags.core.variant);
  }
  for (const auto& [name, bytes] : tree.files) {
    workspace_.write(name, bytes);
  }
}

void Compilation::run_compiler(std::string_view language, const Words& arguments) {
  while (true) {
    Words words = flags_.common;
    if (!language.starts_with("assembler")) {
      append(words, language.starts_with("c++") ? flags_.cpp : flags_.c);
    }
    append(words, extra_flags_);
    append(words, headers_.flags());
    append(words, {debug_map(), "-x", std::string(language)});
    append(words, arguments);
    const auto failure = workspace_.run("avr-gcc", words);
    if (!failure) {
      fewest_libraries_ = std::min(fewest_libraries_, headers_.used_libraries().size());
      return;
    }
    const std::string messages = without(*failure, workspace_.working_folder() / "");
    const MissingInclude missing = missing_include_in(messages);
    if (missing.header.empty()) {
      refusal_ = messages;
      throw BuildError(tidied(messages));
    }
    if (!headers_.find({missing.header, joined("", missing.includer)})) {
      headers_.refuse(tidied(messages), missing.header);
    }
  }
}

// The debug information names the user's files, not their copies in the workspace.
std::string Compilation::debug_map() const {
  return fmt::format("-fdebug-prefix-map={}={}", workspace_.working_folder().string(),
                     tree_.root.string());
}

std::string Compilation::new_file(std::string_view extension) {
  return fmt::format("../out/{}{}", files_made_++, extension);
}

void Compilation::compile(const std::string& source, std::string_view language) {
  const std::string object = new_file(".o");
  // The errors of one kind of newer syntax can hide those of another.
  constexpr int most_rewrites = 2;
  for (int rewrites = 0;; ++rewrites) {
    const std::string input = rewrites == 0 ? source : preprocessed;
    const std::string_view form = rewrites == 0 ? language : "c++-cpp-output";
    refusal_.clear();
    try {
      run_compiler(form, {"-c", as_argument(input), "-o", object});
      break;
    } catch (const BuildError&) {
      const std::string messages = refusal_;
      if (rewrites == most_rewrites || !form.starts_with("c++") ||
          !may_refuse_newer_syntax(messages)) {
        throw;
      }
      const std::string code = form == "c++" ? preprocess(input) : read_preprocessed(input);
      const std::string older = in_older_syntax(code, messages);
      if (older == code) {
        throw;
      }
      workspace_.write(preprocessed, older);
    }
  }
  objects_.push_back(object);
}

void Compilation::compile_sketch(const Words& tabs, bool adds_arduino_h) {
  std::string code = adds_arduino_h ? "#include <Arduino.h>\n" : "";
  for (const std::string& tab : tabs) {
    code += fmt::format("#line 1 {}\n{}\n\n", quoted_for_c(tab), tree_.files.at(tab));
  }
  // Beside the tabs, as that is where their quoted headers are looked for.
  const std::string whole = tabs.front() + ".cpp";
  workspace_.write(whole, code);
  workspace_.write(preprocessed, add_prototypes(preprocess(whole)));
  compile(preprocessed, "c++-cpp-output");
}

std::string Compilation::preprocess(const std::string& source) {
  run_compiler("c++", {"-E", "-fno-working-directory", as_argument(source), "-o", preprocessed});
  return read_preprocessed(preprocessed);
}

std::string Compilation::read_preprocessed(const std::string& file) const {
  try {
    return read_file_bytes(workspace_.path_of(file), limits_.text_bytes, "--max-text-bytes");
  } catch (const LimitError&) {
    throw BuildLimitError(
        fmt::format("with its headers and macros the sketch is larger than the limit "
                    "of {} bytes; --max-text-bytes raises it",
                    limits_.text_bytes));
  }
}

void Compilation::compile_library(const Library& library, bool as_archive) {
  const std::size_t kept = objects_.size();
  headers_.add_include_folder(library.folder / "utility");
  for (const std::string& source : library.sources()) {
    compile(source, language_of(source));
  }
  if (as_archive) {
    archive_after(kept);
  }
}

void Compilation::add_prebuilt(const NamedBytes& file) {
  objects_.push_back(new_file(fs::path(file.name).extension().native()));
  workspace_.write(objects_.back(), file.bytes);
}

void Compilation::start_again() {
  objects_.clear();
  fewest_libraries_ = SIZE_MAX;
}

NamedBytes Compilation::read(const std::string& file) const {
  return {fs::path(file).filename(),
          read_file_bytes(workspace_.path_of(file), limits_.image_bytes, "--max-image-bytes")};
}

std::vector<NamedBytes> Compilation::objects() const {
  std::vector<NamedBytes> files;
  files.reserve(objects_.size());
  for (const std::string& object : objects_) {
    files.push_back(read(object));
  }
  return files;
}

void Compilation::archive_after(std::size_t kept) {
  if (objects_.size() == kept) {
    return;
  }
  const std::string file = new_file(".a");
  Words words{"rcs", file};
  words.insert(words.end(), objects_.begin() + static_cast<std::ptrdiff_t>(kept), objects_.end());
  if (const auto messages = workspace_.run("avr-gcc-ar", words)) {
    throw BuildError(tidied(*messages));
  }
  objects_.resize(kept);
  objects_.push_back(file);
}

std::string Compilation::link(bool as_group) {
  const std::string file = "../out/firmware.elf";
  Words words = flags_.link;
  append(words, {debug_map(), "-o", file});
  append(words, as_group ? Words{"-Wl,--start-group"} : Words{});
  append(words, objects_);
  append(words, flags_.libraries);
  words.emplace_back("-lm");
  append(words, as_group ? Words{"-Wl,--end-group"} : Words{});
  if (const auto messages = workspace_.run("avr-gcc", words)) {
    throw BuildError(tidied_link_messages(*messages));
  }
  return read(file).bytes;
}

}  // namespace avrhil
