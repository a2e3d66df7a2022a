#include "harness/compile/platformio_script.hpp"

#include <re2/re2.h>

#include <algorithm>
#include <cstdlib>
#include <optional>

namespace avrhil {
namespace {

using Scope = ScriptFlags::Scope;

constexpr std::size_t longest_script = 65536;

// One statement of Python, with a space after each token. A string stands as "@" and its index.
struct Statement {
  int line = 0;
  std::size_t indent = 0;
  std::string tokens;
};

struct Script {
  std::vector<Statement> statements;
  std::vector<std::string> strings;
};

Script split_into_statements(std::string_view code) {
  static const RE2 token(
      R"re((?s)([ \t\r]*)(#[^\n]*|\\\r?\n|""".*?"""|'''.*?'''|"(?:[^"\\\n]|\\.)*")re"
      R"re(|'(?:[^'\\\n]|\\.)*'|[\w.]+|.))re",
      RE2::Latin1);
  static const RE2 escape(R"(\\([\\"']))", RE2::Latin1);
  Script script;
  re2::StringPiece rest(code.data(), code.size());
  int line = 1;
  int depth = 0;
  bool is_open = false;
  for (std::string space, text; RE2::Consume(&rest, token, &space, &text);
       line += static_cast<int>(std::ranges::count(text, '\n'))) {
    const char first = text.front();
    if (std::string_view(" \t\r\n#\\").find(first) != std::string_view::npos) {
      is_open = is_open && (first != '\n' || depth > 0);
      continue;
    }
    if (!is_open) {
      script.statements.push_back({line, space.size(), ""});
      is_open = true;
    }
    depth += (text == "(" || text == "[" || text == "{") ? 1 : 0;
    depth -= (text == ")" || text == "]" || text == "}") ? 1 : 0;
    std::string& tokens = script.statements.back().tokens;
    if ((first == '"' || first == '\'') && text.size() > 1) {
      const std::size_t quotes = text.size() >= 6 && text[1] == first ? 3 : 1;
      tokens += '@' + std::to_string(script.strings.size()) + ' ';
      RE2::GlobalReplace(&script.strings.emplace_back(text, quotes, text.size() - 2 * quotes),
                         escape, "\\1");
    } else {
      tokens += text + ' ';
    }
    // A string that never ends. To go on would search the rest again for each quote in it.
    if (text == "\"" || text == "'") {
      break;
    }
  }
  return script;
}

struct Question {
  std::string variable;
  bool needs_text;  // and not only to be set
  bool is_negated;
};

// The conditions `os.getenv("X")`, `os.environ.get("X")` and `"X" in os.environ`.
std::optional<Question> question_of(const Statement& statement, const Script& script) {
  static const RE2 call(R"((?:el)?if (not )?(?:os\.)?(?:getenv|environ\.get) \( @(\d+) \) : )");
  static const RE2 test(R"((?:el)?if @(\d+) (not )?in (?:os\.)?environ : )");
  std::string negation;
  std::size_t index = 0;
  const bool is_call = RE2::FullMatch(statement.tokens, call, &negation, &index);
  if (!is_call && !RE2::FullMatch(statement.tokens, test, &index, &negation)) {
    return std::nullopt;
  }
  return Question{script.strings.at(index), is_call, !negation.empty()};
}

class ScriptReader {
 public:
  ScriptReader(std::string_view code, bool runs_first, const SetVariables& variables)
      : script_(split_into_statements(code)), runs_first_(runs_first), variables_(variables) {}

  ScriptFlags read() {
    std::optional<std::size_t> skipped_below;
    for (const Statement& statement : script_.statements) {
      if (skipped_below && statement.indent > *skipped_below) {
        continue;
      }
      const std::optional<bool> enters = enters_block(statement);
      if (!enters && !follow(statement.tokens)) {
        return {.unread_line = statement.line};
      }
      skipped_below = enters == false ? std::optional(statement.indent) : std::nullopt;
    }
    return flags_;
  }

 private:
  // Nothing if it starts no block that can be decided. A function does nothing until it is called.
  std::optional<bool> enters_block(const Statement& statement) {
    bool& is_decided = is_decided_[statement.indent];
    if (statement.tokens.starts_with("def ")) {
      return false;
    }
    if (statement.tokens == "else : ") {
      return !is_decided;
    }
    const std::optional<Question> question = question_of(statement, script_);
    if (!question) {
      return std::nullopt;
    }
    const auto found = variables_.find(question->variable);
    const bool is_true = found != variables_.end() && (found->second || !question->needs_text);
    is_decided = is_decided && statement.tokens.starts_with("elif ");
    const bool enters = !is_decided && is_true != question->is_negated;
    is_decided = is_decided || enters;
    return enters;
  }

  bool follow(const std::string& tokens) {
    static const RE2 idle(R"((import|from) [^;]*|(Import|print) \( (@\d+ |, )*\) |pass |@\d+ )"
                          R"(|env = DefaultEnvironment \( \) )");
    static const RE2 call(R"((env|projenv)\.(?:Append|Prepend)(?:Unique)? \( (.*)\) )");
    static const RE2 argument(R"((\w+) = (?:\[ ([^\[\]]*)\] |(@\d+ ))(?:, |$))");
    std::string owner;
    std::string arguments;
    if (!RE2::FullMatch(tokens, call, &owner, &arguments)) {
      return RE2::FullMatch(tokens, idle);
    }
    re2::StringPiece rest(arguments);
    for (std::string key, list, single; RE2::Consume(&rest, argument, &key, &list, &single);) {
      if (!add(owner, key, list + single)) {
        return false;
      }
    }
    return rest.empty();
  }

  // A later script finds the sources' settings already copied from `env` to `projenv`.
  std::optional<Scope> scope_of(const std::string& owner, const std::string& key) const {
    const bool is_for_compiler = key == "CPPDEFINES" || key == "CCFLAGS" || key == "CPPPATH";
    if (owner == "projenv") {
      return !runs_first_ && is_for_compiler ? std::optional(Scope::own_sources) : std::nullopt;
    }
    if (key == "LINKFLAGS" || key == "LIBS" ||
        (runs_first_ && (is_for_compiler || key == "BUILD_FLAGS"))) {
      return Scope::all;
    }
    if (runs_first_ && (key == "CFLAGS" || key == "CXXFLAGS")) {
      return key == "CFLAGS" ? Scope::c : Scope::cpp;
    }
    return std::nullopt;
  }

  bool add(const std::string& owner, const std::string& key, const std::string& items) {
    static const RE2 item(R"((?:(@\d+) |\( (@\d+) , (@\d+|\d[\w.]*) \) )(?:, |$))");
    static const std::map<std::string, std::string> prefixes{
        {"CPPDEFINES", "-D"}, {"CPPPATH", "-I"}, {"LIBS", "-l"}};
    const std::optional<Scope> scope = scope_of(owner, key);
    re2::StringPiece rest(items);
    for (std::string single, name, value;
         scope && RE2::Consume(&rest, item, &single, &name, &value);) {
      const std::string text =
          name.empty() ? text_of(single) : text_of(name) + '=' + text_of(value);
      // SCons would put one of its own variables in the place of a "$".
      if (text.find('$') != std::string::npos || (!name.empty() && key != "CPPDEFINES")) {
        return false;
      }
      flags_.lines[*scope].push_back((prefixes.contains(key) ? prefixes.at(key) : "") + text);
    }
    return scope && rest.empty();
  }

  std::string text_of(const std::string& token) const {
    return token.starts_with('@') ? script_.strings.at(std::stoul(token.substr(1))) : token;
  }

  Script script_;
  bool runs_first_;
  const SetVariables& variables_;
  std::map<std::size_t, bool> is_decided_;  // by the indent of an `if`: a branch of it was taken
  ScriptFlags flags_;
};

}  // namespace

ScriptFlags read_platformio_script(std::string_view code, bool runs_first,
                                   const SetVariables& variables) {
  if (code.size() > longest_script) {
    return {.unread_line = 1};
  }
  return ScriptReader(code, runs_first, variables).read();
}

SetVariables variables_asked_by(std::string_view code) {
  const Script script = split_into_statements(code.substr(0, longest_script));
  SetVariables variables;
  for (const Statement& statement : script.statements) {
    if (const std::optional<Question> question = question_of(statement, script)) {
      if (const char* value = std::getenv(question->variable.c_str())) {
        variables[question->variable] = *value != '\0';
      }
    }
  }
  return variables;
}

}  // namespace avrhil
