#include "harness/grade/source_advice.hpp"

#include <fmt/core.h>
#include <re2/re2.h>

#include <algorithm>
#include <array>

#include "harness/grade/grade.hpp"
#include "harness/support/escape.hpp"
#include "harness/support/lines.hpp"
#include "simulator/mcu/mcu.hpp"
#include "simulator/support/error.hpp"
#include "simulator/support/utf8.hpp"

namespace avrhil {
namespace {

constexpr std::size_t most_variables = 5;

struct Explanation {
  const char* error;
  const char* words;  // with \1 for what the error's brackets took
};

constexpr std::array<Explanation, 14> explanations{{
    {R"(undefined reference to `(setup|loop)')",
     R"(The sketch has no function \1(). Every sketch needs both void setup() and void loop(), )"
     "spelt just so and in lower case, even if one of them is empty."},
    {R"(undefined reference to `([^']+)')",
     R"(\1 is declared or called, but its body is nowhere in the files that were handed in. )"
     "Look for a different spelling, or for a file that is missing."},
    {R"('([^']+)' was not declared in this scope)",
     R"(The compiler does not know the name \1 at that line. Check its spelling and its capital )"
     "letters. A variable is known only inside the braces in which it is declared."},
    {R"('([^']+)' does not name a type)",
     R"(\1 stands where a type should. It may be misspelt, its #include may be missing, or a )"
     "statement may lie outside any function because of a } too many."},
    {R"(expected (?:',' or )?';')",
     "A semicolon is missing, most often at the end of the statement before the place shown."},
    {R"(expected '}' at end of input|function-definition is not allowed here)",
     "A { has no } to close it. Auto Format in the Arduino IDE shows where the indentation goes "
     "wrong."},
    {R"(expected declaration before '}'|expected unqualified-id before)",
     "Code lies outside any function. Look for a } too many above that line, or for a semicolon "
     "after a function's heading."},
    {R"('else' without a previous 'if')",
     "This else belongs to no if. Look for a semicolon just after the condition of the if, or for "
     "missing braces around its statements."},
    {R"(redefinition of '([^']+)'|multiple definition of)",
     "The same name is defined twice. All the .ino files of a folder are one program, so look for "
     "an old copy of the sketch too."},
    {R"(stray '\\)",
     "The code has a character that is not C++, such as a curly quote or a special space. These "
     "come from pasting out of a document or a web page; type that line again."},
    {R"(lvalue required as left operand of assignment)",
     "A single = stores a value, and what is on its left cannot hold one. To compare, write ==."},
    {R"(fatal error: (\S+): No such file)",
     R"(The file \1 was neither handed in nor installed for grading. Check its spelling, hand it )"
     "in if it is yours, or ask your teacher whether that library may be used."},
    {R"(need more RAM|bytes of RAM, but)",
     "The variables do not fit in the chip's RAM. Use smaller arrays or types, such as byte for "
     R"(int, and keep constant text in flash with F("...") or PROGMEM.)"},
    {R"(needs more flash|bytes of flash, but)",
     "The program is too large for the chip's flash. Look for large tables, and for libraries that "
     "it does not need."},
}};

}  // namespace

std::string explain_build_error(const std::string& message) {
  const std::string first_error = headline(message);
  for (const Explanation& explanation : explanations) {
    if (std::string words;
        RE2::Extract(first_error, explanation.error, explanation.words, &words)) {
      return words;
    }
  }
  return "";
}

bool is_short_of_ram(const std::string& message) {
  return headline(message).ends_with("need more RAM than the chip has");
}

std::string describe_largest_variables(const Image& image, const std::string& mcu) {
  const ChipFacts& chip = chip_facts(mcu);
  const Variable* end = image.find_variable("_end");
  if (end == nullptr) {
    return "";
  }
  std::vector<Variable> variables = image.variables;
  std::ranges::stable_sort(variables, std::greater(), &Variable::size);
  std::uint32_t unnamed = end->address - chip.ram_start;
  std::vector<std::string> largest;
  for (const Variable& variable : variables) {
    unnamed -= std::min(unnamed, variable.size);
    if (largest.size() < most_variables && variable.size > 0) {
      largest.push_back(fmt::format("{} ({} bytes)", variable.name, variable.size));
    }
  }
  return fmt::format("They need {} bytes, and the chip has {}.", end->address - chip.ram_start,
                     chip.ram_bytes) +
         (largest.empty() ? "" : fmt::format(" The largest are {}.", list_choices(largest))) +
         (unnamed < 100 ? "" : fmt::format(" Text in quotes takes about {} bytes.", unnamed));
}

QuotedLine quote_line(const SourceTree& source, const std::string& file, int line) {
  constexpr std::size_t longest = 200;
  const std::pair<const std::string, std::string>* found = nullptr;
  for (const auto& entry : source.files) {
    const bool fits = file == entry.first || file.ends_with('/' + entry.first);
    found = fits && (found == nullptr || entry.first.size() > found->first.size()) ? &entry : found;
  }
  if (found == nullptr || line < 1) {
    return {};
  }
  std::string_view text = from_line(found->second, line);
  text.remove_prefix(std::min(text.find_first_not_of(" \t"), text.size()));
  text = text.substr(0, std::min(text.find_first_of("\r\n"), longest));
  return {fmt::format("line {} of {}", line, printable_line(found->first)),
          printable(to_valid_utf8(text))};
}

QuotedLine quote_passage(const SourceTree& source, const std::string& file, int line) {
  constexpr int lines_before = 3;
  QuotedLine passage = quote_line(source, file, line);
  passage.text.clear();
  for (int each = std::max(line - lines_before, 1); each <= line && !passage.place.empty();
       ++each) {
    passage.text +=
        fmt::format("{}{}{:4}  {}", passage.text.empty() ? "" : "\n", each == line ? '>' : ' ',
                    each, quote_line(source, file, each).text);
  }
  return passage;
}

std::string describe_variables(const SourceTree& source, const std::vector<VariableValue>& values) {
  constexpr std::size_t most_shown = 12;
  std::vector<std::string> shown;
  for (const VariableValue& value : values) {
    // The image does not say which are signed, nor which are the student's own.
    const RE2 declaration(
        R"((?m)(?:^|;)\s*(?:(?:static|volatile)\s+)*((?:un)?signed|u?int\w*|long|short|byte|word|bool|boolean)\b[^;(\n]*?\b)" +
            RE2::QuoteMeta(value.name) + R"(\s*[=,;])",
        RE2::Latin1);
    for (const auto& [file, code] : source.files) {
      std::string type;
      if (shown.size() < most_shown && is_compiled(kind_of(file)) &&
          RE2::PartialMatch(code, declaration, &type)) {
        const bool is_signed =
            type.starts_with("int") || type == "long" || type == "short" || type == "signed";
        const std::int64_t range = std::int64_t{1} << 8 * value.size;
        shown.push_back(
            fmt::format("{} = {}", value.name,
                        value.bits - (is_signed && value.bits >= range / 2 ? range : 0)));
        break;
      }
    }
  }
  return shown.empty() ? "" : list_choices(shown);
}

}  // namespace avrhil
