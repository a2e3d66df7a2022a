#include "harness/grade/student_words.hpp"

#include <re2/re2.h>

#include <sstream>

namespace avrhil {
namespace {

bool advises_teacher(std::string clause) {
  static const RE2 quoted(R"("(?:[^"\\]|\\.)*")");
  static const RE2 advice(
      R"(`(since|hold|timeout|sounds[^`]*)`|board file|give the (check|scenario|part)|--max-)"
      R"(|\bexpect_[a-z]+|\bnever\.t|down\(\) and up\(\)|firmware\.is_halted|regular expression)"
      R"(|no check took|this check|measure only|^still at: |^that is the limit|signed = false)"
      R"(|\bexpect\.[a-z]+|^if it is an active buzzer)");
  // What the firmware printed is quoted, and may hold any words.
  RE2::GlobalReplace(&clause, quoted, "");
  return RE2::PartialMatch(clause, advice);
}

}  // namespace

std::string without_advice_to_teacher(const std::string& text) {
  // A clause ends at "; " outside quotes.
  static const RE2 next_clause(R"(((?:"(?:[^"\\]|\\.)*"|.)+?)(?:; |$))");
  std::string kept;
  std::istringstream lines(text);
  for (std::string line; std::getline(lines, line);) {
    std::string rest = advises_teacher(line) ? "" : line;
    re2::StringPiece unread(line);
    const bool is_cut = rest.empty();
    for (std::string clause;
         is_cut && RE2::Consume(&unread, next_clause, &clause) && !advises_teacher(clause);) {
      rest += (rest.empty() ? "" : "; ") + clause;
    }
    kept += rest.empty() || kept.empty() ? rest : '\n' + rest;
  }
  return kept;
}

std::string warning_for_student(const std::string& warning) {
  static const RE2 script_place(R"(^.*?\.(?i:lua|ya?ml):\d+: )");
  std::string text = warning;
  if (RE2::Replace(&text, script_place, "") && advises_teacher(text)) {
    return "";
  }
  return without_advice_to_teacher(text);
}

std::string in_students_words(std::string text) {
  static const RE2 firmware(R"(\bthe firmware\b)");
  static const RE2 part(R"( of (?:led|button)\.(\w+))");
  RE2::GlobalReplace(&text, firmware, "your program");
  static const RE2 line_end(R"(([^.])\n(your program))");
  RE2::GlobalReplace(&text, line_end, R"(\1; \2)");
  RE2::GlobalReplace(&text, part, R"( for "\1")");
  return text;
}

std::string without_folders(const std::string& text) {
  // A folder's name may hold spaces, but no slash follows one.
  static const RE2 folders(R"((^|[ (])(?:/[^/\s:,()]+(?: [^/\s:,()]+)*)+/)", RE2::Latin1);
  std::string kept;
  std::istringstream lines(text);
  for (std::string line; std::getline(lines, line);) {
    if (!line.starts_with(' ') || line.starts_with("                 from ")) {
      RE2::GlobalReplace(&line, folders, R"(\1)");
    }
    kept += line + (lines.peek() == EOF ? "" : "\n");
  }
  return kept;
}

std::string without_times(std::string text) {
  static const RE2 time(R"(\b(at|since|from|until) [\d.]+ (ms|µs|s)\b)");
  RE2::GlobalReplace(&text, time, R"(\1 some time)");
  return text;
}

}  // namespace avrhil
