#include "harness/compile/platformio.hpp"

#include <fmt/core.h>
#include <re2/re2.h>

#include <algorithm>
#include <cstdlib>

#include "harness/compile/file_names.hpp"
#include "harness/compile/platformio_boards.hpp"
#include "harness/compile/platformio_libraries.hpp"
#include "harness/compile/platformio_script.hpp"
#include "harness/compile/source_filter.hpp"
#include "harness/compile/target.hpp"
#include "harness/compile/words.hpp"
#include "harness/document/value.hpp"

namespace avrhil {
namespace {

constexpr std::size_t most_environments = 200;
constexpr std::size_t most_scripts = 20;

class ProjectReader {
 public:
  ProjectReader(const SourceTree& tree, const std::string& name)
      : tree_(tree), file_(tree, name), root_(folder_of(name)), project_{.settings_file = name} {}

  Project read(const BuildTarget& wanted) {
    const std::string environment = choose_environment(wanted);
    section_ = "env:" + environment;
    project_.target = target_in(section_);
    project_.uses_arduino =
        lower_case(file_.text(section_, "framework")).find("arduino") != std::string::npos;
    project_.links_as_group = true;
    project_.keeps_order = true;
    read_sources();
    read_flags();
    add_platformio_libraries(tree_, file_, environment, project_);
    warn_of_other_keys();
    project_.warnings = file_.warnings();
    return project_;
  }

 private:
  std::string folder(const char* key) const {
    const std::string name = file_.text("platformio", key);
    const std::optional<std::string> path = path_within(root_, name);
    if (!path) {
      file_.warn(file_.origin("platformio", key),
                 fmt::format("{} names {}, which lies outside the source", key, name));
    }
    // Nothing outside the source can be read, and no file has this name.
    return path.value_or("?");
  }

  // From the environment, or else from the project's own description of its board.
  std::string board_setting(const std::string& section, const std::string& key) const {
    if (std::string own = file_.text(section, "board_build." + key); !own.empty()) {
      return own;
    }
    const auto json =
        tree_.files.find(joined(folder("boards_dir"), file_.text(section, "board") + ".json"));
    if (json == tree_.files.end()) {
      return "";
    }
    try {
      const document::Value board = document::parse_json(json->second, json->first, {});
      const document::Value* build = board.find("build");
      const document::Value* value = build != nullptr ? build->find(key) : nullptr;
      return value != nullptr ? value->text : "";
    } catch (const InputError& error) {
      file_.warn(file_.origin(section, "board"), error.what());
      return "";
    }
  }

  BuildTarget target_in(const std::string& section) const {
    BuildTarget target = target_of_platformio_board(lower_case(file_.text(section, "board")));
    const std::string chip = lower_case(board_setting(section, "mcu"));
    if (!chip.empty() && chip != chip_of(target)) {
      target.name = chip;
    }
    const double clock = std::strtod(board_setting(section, "f_cpu").c_str(), nullptr);
    if (clock >= 1 && clock <= 1e9) {
      target.clock = clock;
    }
    return target;
  }

  // The one whose image Wokwi is told to run, then the default ones, then the others.
  Words environments_by_preference() const {
    static const RE2 image(R"((?m)^\s*(?:firmware|elf)\s*=.*\.pio[/\\]+build[/\\]+([\w-]+))",
                           RE2::Latin1);
    Words names;
    const auto wokwi = tree_.files.find(joined(root_, "wokwi.toml"));
    if (std::string name;
        wokwi != tree_.files.end() && RE2::PartialMatch(wokwi->second, image, &name)) {
      names.push_back(name);
    }
    append(names, split_list(file_.text("platformio", "default_envs"), ", \n"));
    append(names, file_.environments());
    std::erase_if(names, [&](const std::string& name) {
      return std::ranges::count(file_.environments(), name) == 0;
    });
    names.resize(std::min(names.size(), most_environments));
    return names;
  }

  std::string choose_environment(const BuildTarget& wanted) const {
    const Words names = environments_by_preference();
    const std::string wanted_chip = chip_of(wanted);
    const auto fit_of = [&](const std::string& name) {
      const std::string chip = chip_of(target_in("env:" + name));
      const bool is_avr =
          file_.text("env:" + name, "platform").find("atmelavr") != std::string::npos;
      return chip.empty() ? (is_avr ? 1 : 0) : (chip == wanted_chip ? 3 : 2);
    };
    std::string best;
    int best_fit = -1;
    for (const std::string& name : names) {
      if (const int fit = fit_of(name); fit > best_fit) {
        best = name;
        best_fit = fit;
      }
    }
    const std::string platform = file_.text("env:" + best, "platform");
    if (best_fit == 0 && !platform.empty()) {
      file_.warn(
          file_.origin("env:" + best, "platform"),
          fmt::format("no environment is for an AVR, so the one for {} is built as if it were",
                      platform));
    }
    return best;
  }

  void read_sources() {
    const std::string top = folder("src_dir");
    if (top == "?") {
      throw BuildError(file_.origin("platformio", "src_dir") +
                       ": src_dir lies outside the source; give a folder that holds both");
    }
    // With src_dir = . the tests and the libraries lie below it too.
    const std::string filter = file_.text(section_, "build_src_filter") +
                               (top == root_ ? " -<.pio/> -<lib/> -<test/> -<tests/>" : "");
    const Words all = platformio_sources(tree_);
    project_.sources = filter_sources(all, top, filter);
    if (top == root_ && filter.starts_with("+<*> -<.pio/>")) {
      std::erase_if(project_.sources,
                    [&](const std::string& file) { return is_aside(file.substr(top.size())); });
    }
    for (const std::string& file : all) {
      if (top != root_ && is_below(file, top) &&
          !std::binary_search(project_.sources.begin(), project_.sources.end(), file)) {
        project_.excluded.insert(file);
      }
    }
    // The filter sees a sketch as the C++ file that is made of it.
    for (const std::string& tab : tree_.names_of(FileKind::sketch)) {
      if (is_below(tab, top) && !is_aside(tab.substr(top.size())) &&
          !filter_sources({tab, tab + ".cpp"}, top, filter).empty()) {
        project_.tabs.push_back(tab);
      }
    }
    // One in a deeper folder is not built, unless there is no other program.
    const auto is_deep = [&](const std::string& tab) { return folder_of(tab) != top; };
    if (!std::all_of(project_.tabs.begin(), project_.tabs.end(), is_deep) ||
        std::any_of(project_.sources.begin(), project_.sources.end(), [&](const auto& file) {
          return starts_a_program(file, tree_.files.at(file));
        })) {
      std::erase_if(project_.tabs, is_deep);
    }
    project_.uses_arduino = project_.uses_arduino || !project_.tabs.empty();
    project_.include_folders = {folder("include_dir"), top};
  }

  Words flags_in(const std::string& key) const {
    return platformio_flags(tree_, file_, file_.list(section_, key), root_,
                            file_.origin(section_, key));
  }

  std::map<ScriptFlags::Scope, Words> flags_of_scripts() const {
    const std::string origin = file_.origin(section_, "extra_scripts");
    std::map<ScriptFlags::Scope, Words> flags;
    Words scripts = file_.list(section_, "extra_scripts");
    if (scripts.size() > most_scripts) {
      file_.warn(origin, fmt::format("only the first {} of extra_scripts are read", most_scripts));
      scripts.resize(most_scripts);
    }
    for (const std::string& entry : scripts) {
      const std::string name = entry.substr(entry.find(':') + 1);
      const auto code = tree_.files.find(path_within(root_, name).value_or(""));
      const bool is_found = code != tree_.files.end();
      const ScriptFlags script = read_platformio_script(
          is_found ? code->second : "", entry.starts_with("pre:"), tree_.set_variables);
      if (!is_found || script.unread_line > 0) {
        file_.warn(origin,
                   "extra_scripts is not followed, so the image may differ from PlatformIO's: " +
                       (is_found ? fmt::format("{}:{} does more than add fixed flags", name,
                                               script.unread_line)
                                 : name + " is not in the source"));
      }
      for (const auto& [scope, lines] : script.lines) {
        append(flags[scope], platformio_flags(tree_, file_, lines, root_, code->first));
      }
    }
    return flags;
  }

  // The Arduino framework adds its flags after the project's, so only build_unflags overrides them.
  void read_flags() {
    Words own = platformio_flags(tree_, file_, {board_setting(section_, "extra_flags")}, root_,
                                 file_.origin(section_, "board_build.extra_flags"));
    std::map<ScriptFlags::Scope, Words> scripted = flags_of_scripts();
    append(own, flags_in("build_flags"));
    append(own, scripted[ScriptFlags::Scope::all]);
    ProjectFlags& flags = project_.flags;
    flags.for_c = scripted[ScriptFlags::Scope::c];
    flags.for_cpp = scripted[ScriptFlags::Scope::cpp];
    // The last is the default of later compilers. avr-gcc 5.4 would link in small pieces, and
    // keep hundreds of bytes of unused virtual tables in RAM.
    flags.added = {"-DPLATFORMIO=60118", "-flto", "--param=lto-min-partition=10000"};
    append(flags.added, own);
    // A board that is named after its chip has one of MCUdude's cores, which ask for C++17.
    if (project_.uses_arduino && lower_case(file_.text(section_, "board")).starts_with("atmega")) {
      flags.added.insert(flags.added.begin(), "-std=gnu++17");
    }
    if (project_.uses_arduino) {
      std::erase_if(flags.added, [](const auto& flag) { return flag.starts_with("-DF_CPU="); });
      append(flags.added, {"-Os", "-flto"});
    }
    if (file_.text(section_, "build_type") == "debug") {
      std::erase_if(flags.added, [](const std::string& flag) { return flag.starts_with("-O"); });
      flags.removed.emplace_back("-Os");
      flags.added.emplace_back("-D__PLATFORMIO_BUILD_DEBUG__");
      append(flags.added, flags_in("debug_build_flags"));
    }
    for (const std::string& unwanted : flags_in("build_unflags")) {
      remove_flag(flags.added, unwanted);
      flags.removed.push_back(unwanted);
    }
    flags.for_own_sources = flags_in("build_src_flags");
    append(flags.for_own_sources, scripted[ScriptFlags::Scope::own_sources]);
  }

  void warn_of_other_keys() const {
    static const RE2 changes_build(R"(platform_packages|board_build\.)"
                                   R"((core|variant|variants_dir|ldscript|usb_product))");
    for (const std::string& key : file_.keys(section_)) {
      if (!RE2::FullMatch(key, changes_build)) {
        continue;
      }
      // Most packages are tools for uploading and debugging.
      const std::string value = file_.text(section_, key);
      if (key == "platform_packages" ? RE2::PartialMatch(value, "framework|toolchain")
                                     : !value.empty()) {
        file_.warn(file_.origin(section_, key),
                   key + " is not followed, so the image may differ from PlatformIO's");
      }
    }
  }

  const SourceTree& tree_;
  PlatformioFile file_;
  std::string root_;
  std::string section_;
  Project project_;
};

}  // namespace

Project read_platformio(const SourceTree& tree, const std::string& file,
                        const BuildTarget& wanted) {
  return ProjectReader(tree, file).read(wanted);
}

}  // namespace avrhil
