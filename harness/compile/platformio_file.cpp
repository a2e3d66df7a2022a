#include "harness/compile/platformio_file.hpp"

#include <fmt/core.h>
#include <ini.h>
#include <re2/re2.h>

#include <algorithm>
#include <set>

#include "harness/compile/build_options.hpp"
#include "harness/compile/file_names.hpp"
#include "harness/compile/source_filter.hpp"
#include "harness/compile/words.hpp"
#include "harness/support/escape.hpp"

namespace avrhil {
namespace {

constexpr std::size_t longest_value = 32768;
constexpr std::size_t most_sections = 2000;
constexpr std::size_t most_warnings = 20;
constexpr std::size_t most_extra_patterns = 20;
constexpr int most_references = 1000;
constexpr int deepest_reference = 32;

std::string present_name(const std::string& key) {
  static const std::map<std::string, std::string> renamed{{"env_default", "default_envs"},
                                                          {"board_mcu", "board_build.mcu"},
                                                          {"board_f_cpu", "board_build.f_cpu"},
                                                          {"src_build_flags", "build_src_flags"},
                                                          {"src_filter", "build_src_filter"},
                                                          {"lib_use", "lib_deps"},
                                                          {"lib_force", "lib_deps"},
                                                          {"lib_install", "lib_deps"},
                                                          {"extra_script", "extra_scripts"}};
  const auto found = renamed.find(lower_case(key));
  return found == renamed.end() ? lower_case(key) : found->second;
}

std::string default_of(const std::string& key) {
  static const std::map<std::string, std::string> defaults{
      {"src_dir", "src"},
      {"include_dir", "include"},
      {"lib_dir", "lib"},
      {"test_dir", "test"},
      {"boards_dir", "boards"},
      {"workspace_dir", ".pio"},
      {"libdeps_dir", "${platformio.workspace_dir}/libdeps"},
      {"build_src_filter", "+<*>"},
      {"debug_build_flags", "-Og"},
      {"monitor_speed", "9600"}};
  const auto found = defaults.find(key);
  return found == defaults.end() ? "" : found->second;
}

// A key of an environment that looks as if it changed the build, but that PlatformIO does not know.
bool is_misspelt(const std::string& key) {
  static const RE2 near("(build|lib|src).*");
  static const RE2 known(
      "build_(type|flags|src_flags|unflags|src_filter)"
      "|lib_(deps|ignore|extra_dirs|ldf_mode|compat_mode|archive)");
  return RE2::FullMatch(key, near) && !RE2::FullMatch(key, known);
}

std::vector<std::string> as_list(std::string text) {
  if (text.find('\n') == std::string::npos) {
    RE2::GlobalReplace(&text, ", ", "\n");
  }
  return split_list(text, "\n");
}

}  // namespace

// Feeds inih line by line. Python's reader, which PlatformIO uses, differs from inih in that a line
// continues a value only when it is indented further than the key.
class PlatformioFile::Reader {
 public:
  Reader(PlatformioFile& owner, std::string name, std::string_view text)
      : owner_(owner), name_(std::move(name)), rest_(text) {}

  void read() {
    // A line that is cut short is then still too long a value.
    ini_max_line = static_cast<int>(2 * longest_value);
    ini_parse_stream(
        [](char* line, int size, void* self) {
          return static_cast<Reader*>(self)->give_line(line, static_cast<std::size_t>(size));
        },
        this,
        [](void* self, const char* /*section*/, const char* key, const char* value) {
          static_cast<Reader*>(self)->take(key, value);
          return 1;
        },
        this);
  }

 private:
  std::string origin() const { return fmt::format("{}:{}", name_, line_number_); }

  // inih neither reports a section that has no keys, nor takes a long name.
  void open_section(const std::string& line) {
    const std::string name = line.substr(1, line.find(']') - 1);
    if (owner_.sections_.size() < most_sections && !owner_.sections_.contains(name) &&
        name.starts_with("env:")) {
      owner_.environments_.push_back(name.substr(4));
    }
    section_ = &owner_.sections_[owner_.sections_.size() < most_sections ? name : ""];
    entry_ = nullptr;
    is_environment_ = name == "env" || name.starts_with("env:");
    keys_.clear();
  }

  void warn_of_slips(const std::string& key) {
    if (key.starts_with('-')) {
      owner_.warn(origin(), "this flag is passed over, as it is not indented below its key");
    } else if (!keys_.insert(lower_case(key)).second) {
      owner_.warn(origin(), key + " is given twice, which PlatformIO refuses; the last one counts");
    } else if (is_environment_ && is_misspelt(present_name(key))) {
      owner_.warn(origin(), "an environment has no key " + key + ", so PlatformIO ignores it");
    }
  }

  char* give_line(char* buffer, std::size_t size) {
    static const RE2 comment(R"((^|\s)[;#].*)", RE2::Latin1);
    if (awaits_value_) {
      owner_.warn(origin(), "this line is neither a section nor a key, and is passed over");
      awaits_value_ = false;
    }
    if (rest_.empty()) {
      return nullptr;
    }
    const std::size_t end = std::min(rest_.find_first_of("\r\n"), rest_.size());
    std::string line(rest_.substr(0, end));
    rest_.remove_prefix(
        std::min(end + (rest_.substr(end).starts_with("\r\n") ? 2 : 1), rest_.size()));
    ++line_number_;
    const std::size_t indent = line.find_first_not_of(" \t");
    RE2::Replace(&line, comment, "");
    line = trimmed(line);
    continues_ = entry_ != nullptr && indent > key_indent_;
    if (!line.empty() && !continues_) {
      key_indent_ = indent;
      line.starts_with('[') ? open_section(line) : void(awaits_value_ = true);
    }
    line = (continues_ ? " " : "") + line;
    buffer[line.copy(buffer, size - 2)] = '\0';
    return buffer;
  }

  void take(const char* key, const char* value) {
    awaits_value_ = false;
    if (continues_ && entry_->text.size() <= longest_value) {
      entry_->text.append("\n").append(value);
    } else if (!continues_ && section_ != nullptr) {
      warn_of_slips(key);
      entry_ = &((*section_)[present_name(key)] = {value, origin()});
    }
  }

  PlatformioFile& owner_;
  std::string name_;
  std::string_view rest_;
  int line_number_ = 0;
  std::size_t key_indent_ = 0;
  bool continues_ = false;
  bool awaits_value_ = false;
  bool is_environment_ = false;
  std::set<std::string> keys_;  // of the open section
  std::map<std::string, Entry>* section_ = nullptr;
  Entry* entry_ = nullptr;
};

struct PlatformioFile::Expansion {
  std::string environment;  // the section that was asked
  std::string origin;
  int references = 0;
  int depth = 0;
};

PlatformioFile::PlatformioFile(const SourceTree& tree, const std::string& file) : file_(file) {
  Reader(*this, file, tree.files.at(file)).read();
  std::set<std::string> read{file};
  std::vector<std::string> patterns = list("platformio", "extra_configs");
  const std::string place = origin("platformio", "extra_configs");
  if (patterns.size() > most_extra_patterns) {
    warn(place, fmt::format("only the first {} of extra_configs are read", most_extra_patterns));
    patterns.resize(most_extra_patterns);
  }
  const std::string folder = folder_of(file);
  for (const std::string& pattern : patterns) {
    if (!path_within(folder, pattern)) {
      warn(place, fmt::format("extra_configs names {}, which lies outside the source", pattern));
    }
    for (const std::string& name : tree.names_of(FileKind::manifest)) {
      const std::string relative =
          std::filesystem::path(name).lexically_relative(folder.empty() ? "." : folder);
      if (matches_pattern(relative, joined("", in_any_case(pattern))) && read.insert(name).second) {
        Reader(*this, name, tree.files.at(name)).read();
      }
    }
  }
}

void PlatformioFile::warn(const std::string& origin, const std::string& cause) const {
  const std::string warning = printable_line(origin + ": " + cause.substr(0, 300));
  if (warnings_.size() < most_warnings && std::ranges::count(warnings_, warning) == 0) {
    warnings_.push_back(warning);
  }
}

// The last that a section extends is asked first, and [env] after them all.
std::vector<std::string> PlatformioFile::ancestry(const std::string& section) const {
  std::vector<std::string> waiting{section.starts_with("env:") ? "env" : section, section};
  std::vector<std::string> order;
  std::set<std::string> seen;
  while (!waiting.empty()) {
    const std::string name = waiting.back();
    waiting.pop_back();
    const auto found = sections_.find(name);
    if (found == sections_.end() || !seen.insert(name).second) {
      continue;
    }
    order.push_back(name);
    if (order.size() == deepest_reference) {
      warn(file_, fmt::format("[{}] extends too many sections; the first {} are read", section,
                              deepest_reference));
      break;
    }
    if (const auto extends = found->second.find("extends"); extends != found->second.end()) {
      const std::vector<std::string> parents = split_list(extends->second.text, ",\n");
      waiting.insert(waiting.end(), parents.begin(), parents.end());
    }
  }
  return order;
}

const PlatformioFile::Entry* PlatformioFile::find(const std::string& section,
                                                  const std::string& key) const {
  for (const std::string& name : ancestry(section)) {
    const auto& entries = sections_.at(name);
    if (const auto found = entries.find(key); found != entries.end()) {
      return &found->second;
    }
  }
  return nullptr;
}

std::vector<std::string> PlatformioFile::keys(const std::string& section) const {
  std::set<std::string> names;
  for (const std::string& name : ancestry(section)) {
    for (const auto& [key, entry] : sections_.at(name)) {
      names.insert(key);
    }
  }
  return {names.begin(), names.end()};
}

std::string PlatformioFile::origin(const std::string& section, const std::string& key) const {
  const Entry* entry = find(section, key);
  return entry != nullptr ? entry->origin : file_;
}

// Nothing of the host's shows through: its variables are empty, and the time is 0.
std::string PlatformioFile::variable(const std::string& name, const std::string& section,
                                     Expansion& expansion) const {
  static const std::map<std::string, std::string> built_in{
      {"PIOENV", "this.__env__"},
      {"PIOPLATFORM", "this.platform"},
      {"PIOFRAMEWORK", "this.framework"},
      {"BOARD", "this.board"},
      {"PROJECT_SRC_DIR", "platformio.src_dir"},
      {"PROJECTSRC_DIR", "platformio.src_dir"},
      {"PROJECT_INCLUDE_DIR", "platformio.include_dir"},
      {"PROJECT_LIBDEPS_DIR", "platformio.libdeps_dir"}};
  if (name == "PROJECT_DIR" || name == "UNIX_TIME") {
    return name == "UNIX_TIME" ? "0" : ".";
  }
  if (const auto found = built_in.find(name); found != built_in.end()) {
    return variable(found->second, expansion.environment, expansion);
  }
  if (name == "this.__env__") {
    return expansion.environment.substr(expansion.environment.find(':') + 1);
  }
  const std::size_t dot = std::min(name.find('.'), name.size());
  const std::string owner = name.starts_with("this.") ? section : name.substr(0, dot);
  const std::string key = present_name(name.substr(std::min(dot + 1, name.size())));
  if (owner == "env" || owner.starts_with("env:") || owner == "platformio" ||
      find(owner, key) != nullptr) {
    return expanded(owner, key, expansion);
  }
  warn(expansion.origin, fmt::format("${{{}}} has no value here, and is taken as empty", name));
  return "";
}

std::string PlatformioFile::expanded(const std::string& section, const std::string& key,
                                     Expansion& expansion) const {
  static const RE2 reference(R"((?s)(.*?)\$(?:\{([^}]+)\}|([A-Z_]+)))", RE2::Latin1);
  const auto refuse = [&](const std::string& cause) {
    throw BuildError(printable_line(fmt::format("{}: {} {}", origin(section, key), key, cause)));
  };
  if (++expansion.depth > deepest_reference) {
    refuse(fmt::format("refers to itself, or through more than {} other keys", deepest_reference));
  }
  const Entry* entry = find(section, key);
  const std::string written = entry != nullptr ? entry->text : default_of(key);
  re2::StringPiece rest(written);
  std::string text;
  std::string before;
  std::string in_braces;
  std::string bare;
  while (text.size() <= longest_value &&
         RE2::Consume(&rest, reference, &before, &in_braces, &bare)) {
    if (++expansion.references > most_references) {
      refuse(fmt::format("has more than {} references to other keys", most_references));
    }
    text += before;
    text += variable(in_braces + bare, section, expansion);
  }
  text.append(rest.data(), rest.size());
  if (text.size() > longest_value) {
    refuse(fmt::format("is longer than {} bytes", longest_value));
  }
  --expansion.depth;
  return text;
}

std::string PlatformioFile::text(const std::string& section, const std::string& key) const {
  Expansion expansion{section, origin(section, key)};
  return trimmed(expanded(section, key, expansion));
}

std::vector<std::string> PlatformioFile::list(const std::string& section,
                                              const std::string& key) const {
  return as_list(text(section, key));
}

}  // namespace avrhil
