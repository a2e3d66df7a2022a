// The files that say how a program is built, and the archives that it comes in.
#include <algorithm>

#include "harness/compile/archive.hpp"
#include "harness/compile/atmel_syntax.hpp"
#include "harness/compile/avra_output.hpp"
#include "harness/compile/build_options.hpp"
#include "harness/compile/file_names.hpp"
#include "harness/compile/library_wishes.hpp"
#include "harness/compile/platformio_script.hpp"
#include "harness/compile/properties.hpp"
#include "harness/compile/readings.hpp"
#include "harness/compile/source_filter.hpp"
#include "harness/support/build_flags.hpp"
#include "harness/support/escape.hpp"
#include "tests/fuzz/target.hpp"

namespace avrhil::fuzz {
namespace {

bool is_plain_path(const std::string& name) {
  return !name.empty() && !name.starts_with('/') && !name.ends_with('/') && !climbs_out(name) &&
         joined("", name) == name;
}

// Each file is its name on a line, and then its text up to a line of "==".
SourceTree as_tree(std::string_view input) {
  SourceTree tree{.name = "source"};
  while (!input.empty()) {
    std::string_view text = take_until(input, "\n==\n");
    const std::string name(take_until(text, "\n"));
    if (is_plain_path(name) && printable_line(name) == name) {
      tree.files[name] = text;
    }
  }
  return tree;
}

// Any other error would be blamed on the host, and would leave a student without a mark.
template <void (*read)(std::string_view)>
void blaming_the_source(std::string_view input) {
  try {
    read(input);
  } catch (const InputError& error) {
    require(dynamic_cast<const BuildError*>(&error) != nullptr ||
                dynamic_cast<const ReviewError*>(&error) != nullptr,
            (std::string("this error is blamed on the source: ") + error.what()).c_str());
    throw;
  }
}

void project_files(std::string_view input) {
  const SourceTree tree = as_tree(input);
  for (const Project& project : readings_of(tree, {})) {
    for (const Texts* files : {&project.sources, &project.tabs}) {
      for (const std::string& file : *files) {
        require(tree.files.contains(file), "a project's files are in the source");
      }
    }
  }
}

void assembly_files(std::string_view input) {
  SourceTree tree{.name = "source"};
  tree.files["main.asm"] = take_until(input, "\n==\n");
  tree.files["more.inc"] = input;
  for (const AssemblyLine& line : in_words_of_avra(flatten_assembly(tree, "main.asm").lines)) {
    require(line.text.find('\n') == std::string::npos, "a statement takes one line");
  }
}

// The statements, the map, the EEPROM and the object file, with "|" between them.
void avra_files(std::string_view input) {
  std::vector<AssemblyLine> lines;
  for (std::string_view text = take_until(input, "|"); !text.empty();) {
    lines.push_back({std::string(take_until(text, "\n")), "main.asm", 1});
  }
  AvraOutput output;
  output.map = take_until(input, "|");
  output.eeprom = take_until(input, "|");
  output.object = input;
  // avra always writes a whole heading.
  output.object.resize(std::max<std::size_t>(input.size(), 26));
  as_gnu_assembly(output, lines, ".");
}

void build_flags(std::string_view input) {
  std::string again;
  const Texts followed = sort_flags(input, "flags").followed;
  for (const std::string& flag : followed) {
    require(flag.starts_with('-') && flag.find('\0') == std::string::npos, "a flag is an option");
    // Within quotes, a space after -I would be read as the gap before its folder.
    if (flag.starts_with("-I ")) {
      continue;
    }
    again += " \"";
    for (const char letter : flag) {
      again.append(letter == '"' || letter == '\\' ? "\\" : "") += letter;
    }
    again += '"';
  }
  require(sort_flags(again, "flags").refused.empty(), "what is let through would be so again");
}

void source_filter(std::string_view input) {
  static const Texts files{"lib/b.c", "src/a.c", "src/old/[1].c"};
  require(std::ranges::includes(files, filter_sources(files, "src", input)),
          "a filter keeps the order of the files");
}

void extra_script(std::string_view input) {
  const ScriptFlags flags = read_platformio_script(input, input.size() % 2 == 0, {{"A", true}});
  require(flags.unread_line == 0 || flags.lines.empty(),
          "a script is followed whole or not at all");
}

void library_lists(std::string_view input) {
  for (const auto& [key, value] : parse_properties(input)) {
    require(key.find('=') == std::string::npos, "a key ends at the first =");
  }
  const LibraryWishes wishes = wishes_of_list("libraries.txt", input);
  require(printable(wishes.advice) == wishes.advice, "the advice is printable");
  wishes_of_dependencies({std::string(input)}, "uno");
}

void archive_entries(std::string_view input) {
  constexpr std::uint64_t most_bytes = 1 << 16;
  const Archive archive(std::string("work.zip"), std::string(input),
                        std::make_shared<UnpackBudget>(UnpackBudget{most_bytes, most_bytes}));
  for (const auto& [name, place] : archive.files()) {
    require(is_plain_path(name), "an entry stays inside the archive's folder");
    archive.read(name, most_bytes);
  }
}

}  // namespace

Targets project_targets() {
  return {{"archive", blaming_the_source<archive_entries>, 600},
          {"assembly", blaming_the_source<assembly_files>, 120},
          {"avra", avra_files, 200},
          {"eclipse", blaming_the_source<project_files>, 1000},
          {"extra_script", extra_script, 120},
          {"filter", source_filter, 40},
          {"flags", build_flags, 80},
          {"libraries", library_lists, 80},
          {"platformio", blaming_the_source<project_files>, 350},
          {"studio", blaming_the_source<project_files>, 900}};
}

}  // namespace avrhil::fuzz
