#include "harness/compile/tokens.hpp"

#include <algorithm>
#include <charconv>
#include <optional>
#include <string>

#include "harness/support/ascii.hpp"

namespace avrhil {
namespace {

constexpr std::size_t longest_marker = 1200;

bool is_name_letter(char letter) {
  return is_digit(letter) || letter == '_' || letter == '$' || is_letter(letter);
}

std::size_t length_through(std::string_view code, std::string_view ending, std::size_t from) {
  const std::size_t found = code.find(ending, from);
  return found == std::string_view::npos ? code.size() : found + ending.size();
}

// Up to `ending` or the end of the line, whichever comes first without a backslash before it.
std::size_t escaped_length(std::string_view code, char ending) {
  std::size_t index = 1;
  for (; index < code.size() && code[index] != '\n'; ++index) {
    if (code[index] == ending) {
      return index + 1;
    }
    if (code[index] == '\\') {
      index += code.substr(index + 1).starts_with("\r\n") ? 2 : 1;
    }
  }
  return std::min(index, code.size());
}

std::size_t token_length(std::string_view code) {
  if (code[0] == '"' || code[0] == '\'') {
    return escaped_length(code, code[0]);
  }
  const std::size_t name =
      std::find_if_not(code.begin(), code.end(), is_name_letter) - code.begin();
  if (name == 0) {
    return code.starts_with("::") ? 2 : 1;
  }
  const std::size_t opening = code.substr(0, name + 18).find('(');
  if (name <= 3 && code.substr(name - 1).starts_with("R\"") && opening != std::string_view::npos) {
    return length_through(code, ")" + std::string(code.substr(name + 1, opening - name - 1)) + '"',
                          opening);
  }
  return name;
}

// Up to the end of the line, or to a comment, which may go on for many lines.
std::size_t directive_length(std::string_view code) {
  std::string_view rest = code;
  while (!rest.empty() && rest[0] != '\n' && !rest.starts_with("/*") && !rest.starts_with("//")) {
    const std::size_t length = rest[0] == '"'               ? escaped_length(rest, '"')
                               : rest.starts_with("\\\r\n") ? 3
                               : rest.starts_with("\\\n")   ? 2
                                                            : 1;
    rest.remove_prefix(length);
  }
  return code.size() - rest.size();
}

class Scanner {
 public:
  explicit Scanner(std::string_view code) : code_(code) {}

  std::optional<Token> next() {
    while (!code_.empty()) {
      if (static_cast<unsigned char>(code_[0]) <= ' ') {
        take(1);
      } else if (code_.starts_with("//")) {
        take(escaped_length(code_, '\n'));
      } else if (code_.starts_with("/*")) {
        take(length_through(code_, "*/", 2));
      } else if (code_[0] == '#') {
        read_directive();
      } else {
        const int line = static_cast<int>(line_);
        return Token{take(token_length(code_)), file_, line, depth_ > 0, conditions_ > 0};
      }
    }
    return std::nullopt;
  }

 private:
  std::string_view take(std::size_t length) {
    const std::string_view taken = code_.substr(0, length);
    code_.remove_prefix(length);
    line_ += std::count(taken.begin(), taken.end(), '\n');
    return taken;
  }

  // A line marker reads `# 12 "Game.ino" 2`, where 1 enters a header and 2 returns from one.
  void read_directive() {
    std::string_view directive = take(directive_length(code_));
    const std::string_view word =
        directive.substr(std::min(directive.find_first_not_of("# \t"), directive.size()));
    conditions_ += word.starts_with("if") ? 1 : word.starts_with("endif") ? -1 : 0;
    const std::size_t quote = directive.find('"');
    if (!directive.starts_with("# ") || quote == std::string_view::npos ||
        !is_digit(directive[2]) || directive.size() > longest_marker) {
      return;
    }
    int line = 1;
    std::from_chars(directive.data() + 2, directive.data() + quote, line);
    line_ = line - 1L;
    file_ = directive.substr(quote, escaped_length(directive.substr(quote), '"'));
    directive.remove_prefix(quote + file_.size());
    depth_ += directive.starts_with(" 1") ? 1 : directive.starts_with(" 2") ? -1 : 0;
  }

  std::string_view code_;
  std::string_view file_ = "\"\"";
  long line_ = 1;
  int depth_ = 0;
  int conditions_ = 0;
};

}  // namespace

bool Token::is_one_of(std::initializer_list<std::string_view> texts) const {
  return std::ranges::find(texts, text) != texts.end();
}

bool Token::is_name() const {
  return is_name_letter(text.front()) && !is_digit(text.front()) && text.back() != '"';
}

std::vector<Token> split_into_tokens(std::string_view code) {
  std::vector<Token> tokens;
  Scanner scanner(code);
  while (const auto token = scanner.next()) {
    tokens.push_back(*token);
  }
  return tokens;
}

Definition definition_of(std::string_view code, std::string_view name) {
  Definition found = Definition::none;
  if (code.find(name) == std::string_view::npos) {
    return found;
  }
  Scanner scanner(code);
  int braces = 0;
  Definition heading = Definition::none;
  bool is_static = false;
  std::string_view before_last;
  std::string_view last;
  while (const auto token = scanner.next()) {
    const std::string_view text = token->text;
    if (text == "(" && last == name && before_last != "::" && braces == 0 && !is_static) {
      heading = token->guarded ? Definition::conditional : Definition::always;
    } else if (last == "(" && before_last == name && name != "main" && text != ")" &&
               text != "void") {
      heading = Definition::none;
    } else if (text == "{" || text == ";") {
      found = text == "{" ? std::max(found, heading) : found;
      heading = Definition::none;
    }
    is_static = text == "static" || (is_static && text != ";" && text != "{");
    braces = std::max(braces + (text == "{" ? 1 : text == "}" ? -1 : 0), 0);
    before_last = last;
    last = text;
  }
  return found;
}

std::vector<std::string_view> included_names(std::string_view code) {
  std::vector<std::string_view> names;
  for (const std::string_view word : {"include", "INCLUDE", "incbin"}) {
    for (std::size_t at = code.find(word); at != code.npos; at = code.find(word, at + 1)) {
      std::string_view rest = code.substr(at + word.size(), 300);
      rest.remove_prefix(std::min(rest.find_first_not_of(" \t\\"), rest.size()));
      const std::size_t end = rest.find_first_of("\">\n", 1);
      if ((rest.starts_with('"') || rest.starts_with('<')) && end != rest.npos) {
        rest = rest.substr(1, end - 1);
        names.push_back(rest.substr(0, rest.find_last_not_of('\\') + 1));
      }
    }
  }
  return names;
}

}  // namespace avrhil
