#include "harness/compile/studio.hpp"

#include <fmt/core.h>
#include <re2/re2.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <map>
#include <pugixml.hpp>

#include "harness/compile/file_names.hpp"
#include "harness/compile/properties.hpp"
#include "harness/compile/settings_flags.hpp"
#include "harness/compile/words.hpp"
#include "harness/support/escape.hpp"

namespace avrhil {
namespace {

struct Switch {
  const char* key;
  const char* flag;
};

// A new project has these on.
constexpr auto usual_switches = std::to_array<Switch>({
    {"general.ChangeDefaultCharTypeUnsigned", "-funsigned-char"},
    {"general.ChangeDefaultBitFieldUnsigned", "-funsigned-bitfields"},
    {"optimization.PackStructureMembers", "-fpack-struct"},
    {"optimization.AllocateBytesNeededForEnum", "-fshort-enums"},
});

constexpr auto compiler_switches = std::to_array<Switch>({
    {"general.SubroutinesFunctionPrologues", "-mcall-prologues"},
    {"general.ChangeStackPointerWithoutDisablingInterrupt", "-mno-interrupts"},
});

constexpr auto linker_switches = std::to_array<Switch>({
    {"general.UseVprintfLibrary", "-Wl,-u,vfprintf"},
    {"general.DoNotUseStandardStartFiles", "-nostartfiles"},
    {"general.DoNotUseDefaultLibraries", "-nodefaultlibs"},
    {"general.NoStartupOrDefaultLibs", "-nostdlib"},
});

// MSBuild writes some characters as %24 and the like.
std::string unescaped(const std::string& text) {
  static const RE2 escape("(?s)(.*?)%([2-7][0-9A-Fa-f])", RE2::Latin1);
  re2::StringPiece rest(text);
  std::string plain;
  std::string before;
  for (int code = 0; RE2::Consume(&rest, escape, &before, RE2::Hex(&code));) {
    plain += before + static_cast<char>(code);
  }
  return trimmed(plain.append(rest.data(), rest.size()));
}

class StudioFile {
 public:
  StudioFile(const SourceTree& tree, const std::string& name) : name_(name) {
    const std::string& text = tree.files.at(name);
    parsed_ =
        document_.load_buffer(text.data(), text.size(), pugi::parse_default, pugi::encoding_utf8);
    for (const pugi::xml_node group : document_.child("Project").children("PropertyGroup")) {
      const pugi::xml_node settings = group.child("ToolchainSettings").first_child();
      const std::string_view condition = group.attribute("Condition").value();
      if (settings && (!settings_ || condition.find("'Debug") != std::string_view::npos)) {
        settings_ = settings;
      }
    }
  }

  const pugi::xml_parse_result& parsed() const { return parsed_; }
  bool is_program() const { return parsed_ && general("OutputType") != "StaticLibrary"; }

  std::string general(const char* key) const {
    for (const pugi::xml_node group : document_.child("Project").children("PropertyGroup")) {
      if (group.child(key)) {
        return unescaped(group.child_value(key));
      }
    }
    return "";
  }

  bool has(const std::string& key) const { return !settings_.child(key.c_str()).empty(); }
  std::string text(const std::string& key) const {
    return unescaped(settings_.child_value(key.c_str()));
  }
  bool is_on(const std::string& key) const { return lower_case(text(key)) == "true"; }
  bool is_off(const std::string& key) const { return lower_case(text(key)) == "false"; }

  Words list(const std::string& key) const {
    Words values;
    for (const pugi::xml_node value : settings_.child(key.c_str()).child("ListValues")) {
      values.push_back(unescaped(value.child_value()));
    }
    return values;
  }

  // In lower case. Studio works in the folder of the configuration, and its list is from its own.
  std::string path_of(const std::string& written, const char* start) const {
    static const RE2 own_folder(R"(^\$\((msbuildprojectdirectory|projectdir)\)/*)");
    std::string path = in_any_case(written);
    const bool is_from_project = RE2::Replace(&path, own_folder, "");
    return joined(joined(lower_case(folder_of(name_)), is_from_project ? "" : start), path);
  }

  Words written_sources() const {
    if (const std::string entry = general("EntryFile"); !entry.empty()) {
      return {entry};
    }
    Words names;
    for (const pugi::xml_node group : document_.child("Project").children("ItemGroup")) {
      for (const pugi::xml_node item : group.children("Compile")) {
        const std::string name = unescaped(item.attribute("Include").value());
        if (kind_of(name) == FileKind::code) {
          names.push_back(name);
        }
      }
    }
    return names;
  }

 private:
  std::string name_;
  pugi::xml_document document_;
  pugi::xml_parse_result parsed_;
  pugi::xml_node settings_;
};

// The files and the folders of a tree, by their names in lower case.
using Spellings = std::map<std::string, std::string>;

Spellings spellings_in(const SourceTree& tree) {
  Spellings spellings{{"", ""}};
  for (const auto& [file, bytes] : tree.files) {
    for (std::string name = file; spellings.emplace(lower_case(name), name).second;) {
      name = folder_of(name);
    }
  }
  return spellings;
}

// Course sites flatten folders, and some projects name their files by a path on the author's disk.
std::string source_named(const SourceTree& tree, const Spellings& spellings, const StudioFile& file,
                         const std::string& written) {
  for (const std::string& name : {written, base_name_in_any_case(written)}) {
    const auto found = spellings.find(file.path_of(name, ""));
    if (found != spellings.end() && tree.files.contains(found->second)) {
      return found->second;
    }
  }
  return "";
}

class SettingsReader {
 public:
  SettingsReader(const SourceTree& tree, const std::string& name, Project& project)
      : tree_(tree), file_(tree, name), spellings_(spellings_in(tree)), project_(project) {
    project.settings_file = name;
  }

  void read() {
    if (const std::string chip = lower_case(file_.general("avrdevice")); !chip.empty()) {
      project_.target = {chip};
    }
    if (project_.is_atmel_assembly) {
      return;
    }
    ProjectFlags& flags = project_.flags;
    const bool has_cpp = lower_case(project_.settings_file).ends_with(".cppproj");
    flags.removed = {"-DF_CPU", "-Os"};
    flags.for_c = compiler_flags("avrgcc.compiler.", "-std=gnu99");
    flags.for_cpp = compiler_flags(has_cpp ? "avrgcccpp.compiler." : "avrgcc.compiler.", "");
    if (!has_cpp) {
      std::erase_if(flags.for_cpp, [](const auto& flag) { return flag.starts_with("-std="); });
    }
    read_linker_flags(has_cpp ? "avrgcccpp.linker." : "avrgcc.linker.");
    if (file_.is_on("avrgcc.common.optimization.RelaxBranches")) {
      flags.added.emplace_back("-mrelax");
    }
    for (const std::string& flag : flags.for_c) {
      const double clock = flag.starts_with("-DF_CPU=") ? std::strtod(&flag[8], nullptr) : 0;
      project_.target.clock = clock >= 1 && clock <= 1e9 ? clock : project_.target.clock;
    }
    project_.links_as_group = true;
    warn_of_missing_sources();
  }

 private:
  // Studio writes no key for a box that is not ticked, nor for the level "None". A file with none
  // of the usual keys was not written by Studio, and gets the settings of a new project.
  Words compiler_flags(const std::string& tool, const char* standard) {
    const bool is_complete =
        std::any_of(usual_switches.begin(), usual_switches.end(),
                    [&](const Switch& each) { return file_.has(tool + each.key); });
    std::string level = is_complete ? "-O0" : "-Og";
    RE2::PartialMatch(file_.text(tool + "optimization.level"), R"(\((-O\w)\))", &level);
    std::string text = level;
    for (const Switch& each : usual_switches) {
      text += !is_complete || file_.is_on(tool + each.key) ? std::string(" ") + each.flag : "";
    }
    for (const Switch& each : compiler_switches) {
      text += file_.is_on(tool + each.key) ? std::string(" ") + each.flag : "";
    }
    if (file_.is_off(tool + "optimization.PrepareFunctionsForGarbageCollection")) {
      text += " -fno-function-sections";
    }
    if (file_.is_off(tool + "optimization.PrepareDataForGarbageCollection")) {
      text += " -fno-data-sections";
    }
    for (const auto& [key, flag] : {std::pair("DefSymbols", " -D"), {"UndefSymbols", " -U"}}) {
      for (const std::string& symbol : file_.list(tool + "symbols." + key)) {
        text += symbol.empty() ? "" : flag + symbol;
      }
    }
    const std::string others = tool + "miscellaneous.OtherFlags";
    text += fmt::format(" {} {}", file_.text(tool + "optimization.OtherFlags"),
                        file_.has(others) ? file_.text(others) : standard);
    for (const std::string& written : file_.list(tool + "directories.IncludePaths")) {
      const auto folder = spellings_.find(file_.path_of(written, "debug"));
      if (folder != spellings_.end() &&
          std::ranges::count(project_.include_folders, folder->second) == 0) {
        project_.include_folders.push_back(folder->second);
      }
    }
    return followed_flags(text, project_);
  }

  void read_linker_flags(const std::string& tool) {
    std::string text = file_.text(tool + "miscellaneous.LinkerFlags");
    for (const Switch& each : linker_switches) {
      text += file_.is_on(tool + each.key) ? std::string(" ") + each.flag : "";
    }
    if (file_.is_off(tool + "optimization.GarbageCollectUnusedSections")) {
      text += " -Wl,--no-gc-sections";
    }
    for (std::string library : file_.list(tool + "libraries.Libraries")) {
      RE2::GlobalReplace(&library, R"(^lib|\.a$)", "");
      text += library.empty() ? "" : " -l" + library;
    }
    // Studio counts flash in words, and each other memory from its own start.
    struct Memory {
      const char* key;
      unsigned long scale;
      unsigned long start;
    };
    for (const Memory& memory :
         {Memory{"Flash", 2, 0}, Memory{"Sram", 1, 0x800000}, Memory{"Eeprom", 1, 0x810000}}) {
      for (const std::string& entry : file_.list(tool + "memorysettings." + memory.key)) {
        for (const auto& [section, address] : parse_properties(entry)) {
          text +=
              fmt::format(" -Wl,--section-start={}={:#x}", section,
                          std::strtoul(address.c_str(), nullptr, 16) * memory.scale | memory.start);
        }
      }
    }
    append(project_.flags.added, followed_flags(text, project_));
  }

  void warn_of_missing_sources() {
    for (const std::string& written : file_.written_sources()) {
      if (source_named(tree_, spellings_, file_, written).empty()) {
        warn_of_settings(
            project_, fmt::format("it lists {}, which is not among the source's files", written));
      }
    }
  }

  const SourceTree& tree_;
  StudioFile file_;
  Spellings spellings_;
  Project& project_;
};

}  // namespace

std::vector<StudioFiles> list_studio_projects(const SourceTree& tree) {
  const Words names = tree.names_of(FileKind::studio);
  const Spellings spellings = names.empty() ? Spellings{} : spellings_in(tree);
  std::vector<StudioFiles> projects;
  for (const std::string& name : names) {
    const StudioFile file(tree, name);
    if (!file.is_program()) {
      continue;
    }
    Words& sources = projects.emplace_back(StudioFiles{name}).sources;
    for (const std::string& written : file.written_sources()) {
      if (std::string source = source_named(tree, spellings, file, written); !source.empty()) {
        sources.push_back(std::move(source));
      }
    }
  }
  return projects;
}

Words warnings_of_broken_projects(const SourceTree& tree, const std::string& main_file) {
  Words warnings;
  for (const std::string& name : tree.names_of(FileKind::studio)) {
    if (!is_below(main_file, folder_of(name)) || warnings.size() == most_settings_warnings) {
      continue;
    }
    if (const StudioFile file(tree, name); !file.parsed()) {
      const std::string before = tree.files.at(name).substr(0, file.parsed().offset);
      warnings.push_back(printable_line(
          fmt::format("{}:{}: this is no XML ({}), so the file is ignored", name,
                      1 + std::ranges::count(before, '\n'), file.parsed().description())));
    }
  }
  return warnings;
}

std::optional<Project> with_studio_settings(const SourceTree& tree, Project project) {
  const std::vector<StudioFiles> projects = list_studio_projects(tree);
  const StudioFiles* own = nullptr;
  for (const StudioFiles& each : projects) {
    const bool is_for_assembly = lower_case(each.project_file).ends_with(".asmproj");
    const bool has_program = each.sources.empty()
                                 ? is_below(project.main_file, folder_of(each.project_file))
                                 : std::ranges::count(each.sources, project.main_file) > 0;
    if (has_program && is_for_assembly == project.is_atmel_assembly &&
        (own == nullptr || is_nearer(project.main_file, each.project_file, own->project_file))) {
      own = &each;
    }
  }
  if (own == nullptr) {
    return std::nullopt;
  }
  if (!own->sources.empty() && !project.is_atmel_assembly) {
    project.sources = own->sources;
    project.keeps_order = true;
    for (const std::string& file : tree.names_of(FileKind::code)) {
      if (is_below(file, folder_of(own->project_file)) &&
          std::ranges::count(own->sources, file) == 0) {
        project.excluded.insert(file);
      }
    }
  }
  SettingsReader(tree, own->project_file, project).read();
  return project;
}

}  // namespace avrhil
