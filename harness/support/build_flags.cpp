#include "harness/support/build_flags.hpp"

#include <fmt/core.h>
#include <re2/re2.h>

#include <algorithm>
#include <array>
#include <map>
#include <optional>

#include "harness/support/escape.hpp"
#include "simulator/support/error.hpp"

namespace avrhil {
namespace {

using Words = std::vector<std::string>;

constexpr std::size_t longest_text = 32768;
constexpr std::size_t most_flags = 500;

Words split_words(std::string_view text, const std::string& origin) {
  Words words;
  bool is_in_word = false;
  char quote = 0;
  for (std::size_t index = 0; index < text.size(); ++index) {
    const char letter = text[index];
    if (quote == 0 && std::string_view(" \t\r\n").find(letter) != std::string_view::npos) {
      is_in_word = false;
      continue;
    }
    if (!is_in_word) {
      words.emplace_back();
      is_in_word = true;
    }
    const char next = index + 1 < text.size() ? text[index + 1] : '\0';
    // Any other backslash is likelier to be part of a path from Windows.
    if (letter == '\\' && quote != '\'' &&
        std::string_view(quote == 0 ? "\\\"' ()<>" : "\\\"").find(next) != std::string_view::npos) {
      words.back() += text[++index];
    } else if (letter == quote || (quote == 0 && (letter == '"' || letter == '\''))) {
      quote = quote == 0 ? letter : '\0';
    } else {
      words.back() += letter;
    }
  }
  if (quote != 0) {
    throw InputError(origin, fmt::format("the flags have a {} that is never closed", quote));
  }
  return words;
}

// "-Xlinker A" is "-Wl,A", "-Wp,-DA" is "-DA", and so is "-D A" within quotes.
Words plainly_spelt(const Words& words) {
  static const RE2 roundabout(R"(-Wp,(-[DU])([^,]+)|(-[DUI]) +(.+))", RE2::Latin1);
  Words plain;
  for (std::size_t index = 0; index < words.size(); ++index) {
    std::array<std::string, 4> pieces;
    if (words[index] == "-Xlinker" && index + 1 < words.size()) {
      plain.push_back("-Wl," + words[++index]);
    } else if (RE2::FullMatch(words[index], roundabout, pieces.data(), &pieces[1], &pieces[2],
                              &pieces[3])) {
      plain.push_back(pieces[0] + pieces[1] + pieces[2] + pieces[3]);
    } else {
      plain.push_back(words[index]);
    }
  }
  return plain;
}

// Joins each flag with a value that follows it, and gives each to the linker in one way.
Words joined_with_values(const Words& words) {
  static const std::map<std::string, std::string> takers{{"-D", "-D"},
                                                         {"-U", "-U"},
                                                         {"-I", "-I"},
                                                         {"-L", "-L"},
                                                         {"-l", "-l"},
                                                         {"-T", "-T"},
                                                         {"-x", "-x"},
                                                         {"-B", "-B"},
                                                         {"-MF", "-MF"},
                                                         {"-MT", "-MT"},
                                                         {"-isystem", "-I"},
                                                         {"-iquote", "-I"},
                                                         {"-idirafter", "-I"},
                                                         {"-include", "-include"},
                                                         {"--param", "--param="},
                                                         {"-u", "-Wl,-u,"},
                                                         {"-Wl,-u", "-Wl,-u,"}};
  Words flags;
  for (std::size_t index = 0; index < words.size(); ++index) {
    const auto taker = takers.find(words[index]);
    if (taker == takers.end() || index + 1 == words.size()) {
      flags.push_back(words[index]);
    } else {
      const std::string& value = words[++index];
      const bool is_second_half = taker->first == "-Wl,-u" && value.starts_with("-Wl,");
      flags.push_back(taker->second + value.substr(is_second_half ? 4 : 0));
    }
  }
  return flags;
}

// Warnings, listings and debug formats. The board and the file's name decide -mmcu and -x.
bool changes_no_code(const std::string& flag) {
  static const RE2 pattern(
      R"(|-(w|W|W[a-z][a-z0-9+_=-]+|pedantic(-errors)?|g[a-z0-9-]*|c|v|pipe|static|M[A-Z]*|M[FT].+)"
      R"(|save-temps.*|x[a-z+-]+|mmcu=\w+|Wa,-(a[a-z]*(=[^,]*)?|g[a-z0-9-]*)(,-g[a-z0-9-]*)?)"
      R"(|f(no-)?(diagnostics-.*|message-length=.*|max-errors=.*|stack-usage|verbose-asm)"
      R"(|fat-lto-objects|use-linker-plugin|(debug|file|macro)-prefix-map=.*)))",
      RE2::Latin1);
  return RE2::FullMatch(flag, pattern);
}

// A value is a number or one of a few words, since others name files and programs.
bool is_compiler_flag(const std::string& flag) {
  static const RE2 pattern(
      R"(-([DU][A-Za-z_]\w*(\([\w,. ]*\))?(=[^\x00\r\n]*)?|O([0-3sg]|fast)?|std=[a-z0-9+:]+|ansi)"
      R"(|[fm][a-z][a-z0-9+-]*(=\d+)?|f(visibility|lto-partition|(exec|input)-charset)=[\w-]+)"
      R"(|-param=[a-z-]+=\d+|l\w+|nostartfiles|nostdlib|nodefaultlibs))",
      RE2::Latin1);
  static const RE2 exception(
      "-f(plugin|dump|profile|auto-profile|opt-info|compare-debug|syntax-only|preprocessed|module"
      "|directives-only|test-coverage|lto=|use-ld|repo|self-test|wpa|ltrans|resolution)");
  return RE2::FullMatch(flag, pattern) && !RE2::PartialMatch(flag, exception);
}

// What is left of a -Wl flag without the options that only ask for reports.
std::optional<std::string> as_linker_flag(const std::string& flag) {
  static const RE2 report(R"(,--?(Map[=,][^,]+|cref|print-[a-z-]+|warn-[a-z-]+|(start|end)-group))",
                          RE2::Latin1);
  static const RE2 options(
      R"(-Wl(,(-u,?[\w.]+|--?(undefined|wrap|entry)[=,][\w.]+|-l\w+|-z,muldefs)"
      R"(|--?(defsym|section-start)[=,][\w.]+=[\w.+-]+|-T(text|data|bss)[=,]\w+)"
      R"(|--?((no-)?(gc-sections|relax)|allow-multiple-definition|pmem-wrap-around=\d+k)))*)",
      RE2::Latin1);
  std::string rest = flag;
  RE2::GlobalReplace(&rest, report, "");
  return RE2::FullMatch(rest, options) ? std::optional(rest) : std::nullopt;
}

// One that leads out of the source is kept, as the source's top is not known here; it finds
// nothing.
std::optional<std::string> as_path_flag(const std::string& flag) {
  static const RE2 pattern(R"((-I|-include)([^/~$=\x00-\x1f:][^\x00-\x1f:$]*))", RE2::Latin1);
  std::string with_slashes = flag;
  std::replace(with_slashes.begin(), with_slashes.end(), '\\', '/');
  return RE2::FullMatch(with_slashes, pattern) ? std::optional(with_slashes) : std::nullopt;
}

}  // namespace

SortedFlags sort_flags(std::string_view text, const std::string& origin) {
  if (text.empty()) {
    return {};
  }
  if (text.size() > longest_text) {
    throw InputError(origin, fmt::format("the flags are longer than {} bytes", longest_text));
  }
  const Words flags = joined_with_values(plainly_spelt(split_words(text, origin)));
  if (flags.size() > most_flags) {
    throw InputError(origin, fmt::format("there are more than {} flags", most_flags));
  }
  SortedFlags sorted;
  for (const std::string& flag : flags) {
    if (changes_no_code(flag)) {
      continue;
    }
    const std::optional<std::string> kept = is_compiler_flag(flag)    ? flag
                                            : flag.starts_with("-Wl") ? as_linker_flag(flag)
                                                                      : as_path_flag(flag);
    if (!kept) {
      sorted.refused.push_back(flag);
    } else if (*kept != "-Wl") {
      sorted.followed.push_back(*kept);
    }
  }
  return sorted;
}

Words parse_build_flags(std::string_view text, const std::string& origin) {
  const SortedFlags sorted = sort_flags(text, origin);
  if (!sorted.refused.empty()) {
    throw InputError(
        origin,
        fmt::format("a build does not take the flag \"{}\"; it takes -D, -U, -O, -std, -l, -u, "
                    "the -f, -m and -Wl flags that name no file, and -I and -include with a "
                    "relative path",
                    printable_line(sorted.refused.front())));
  }
  return sorted.followed;
}

}  // namespace avrhil
