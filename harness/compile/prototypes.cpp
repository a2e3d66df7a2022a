#include "harness/compile/prototypes.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <optional>
#include <span>
#include <unordered_map>

#include "harness/compile/tokens.hpp"

namespace avrhil {
namespace {

using Tokens = std::span<const Token>;
using FirstPlaces = std::unordered_map<std::string_view, std::size_t>;

// One declaration or definition outside any braces.
struct Declaration {
  Tokens tokens;
  std::optional<std::size_t> function_name;  // the index of the name before a parameter list
  std::optional<std::size_t> body;           // the index of a function's "{"
  bool in_c_block = false;                   // within the sketch's own extern "C" { }
};

int nesting_change(const Token& token) {
  const std::string_view text = token.text;
  return text == "(" || text == "[" || text == "{"   ? 1
         : text == ")" || text == "]" || text == "}" ? -1
                                                     : 0;
}

Declaration read_declaration(Tokens rest) {
  Declaration declaration;
  int nesting = 0;
  int angles = 0;
  bool has_initialiser = false;
  bool ends_at_brace = false;
  std::size_t index = 0;
  while (index < rest.size()) {
    const Token& token = rest[index];
    if (nesting == 0 && index > 0 && !has_initialiser) {
      const Token& before = rest[index - 1];
      if (token.text == "{") {
        declaration.body = declaration.function_name ? std::optional(index) : std::nullopt;
        ends_at_brace = ends_at_brace || declaration.body || before.text.starts_with('"');
      } else if (token.text == "operator") {
        declaration.function_name = index;
      } else if (!declaration.function_name) {
        angles += token.text == "<" ? 1 : token.text == ">" ? -1 : 0;
        has_initialiser = token.text == "=" && angles == 0;
        if (token.text == "(" && angles == 0 &&
            !before.is_one_of({"__attribute__", "decltype", "alignas", "typeof"})) {
          declaration.function_name = index - 1;
        }
      }
    }
    ends_at_brace = ends_at_brace || (nesting == 0 && token.text == "namespace");
    nesting = std::max(nesting + nesting_change(token), 0);
    ++index;
    if (nesting == 0 && (token.text == ";" || (token.text == "}" && ends_at_brace))) {
      break;
    }
  }
  declaration.tokens = rest.first(index);
  return declaration;
}

// The IDE declares the functions of such a block too.
bool opens_c_block(Tokens rest) {
  return rest.size() > 2 && !rest[0].included && rest[0].text == "extern" &&
         rest[1].text == "\"C\"" && rest[2].text == "{";
}

bool needs_prototype(const Declaration& declaration) {
  if (!declaration.body || !declaration.function_name || declaration.tokens[0].included) {
    return false;
  }
  const std::size_t name = *declaration.function_name;
  return name > 0 && declaration.tokens[name].is_name() &&
         !declaration.tokens[name].is_one_of({"operator", "void", "int"}) &&
         !declaration.tokens[name - 1].is_one_of({"::", "~"});
}

// Default arguments may be given only once, so they move here: `code` loses them. The tokens lie
// in `original`, of which it is a copy.
std::string take_prototype(Tokens heading, std::string_view original, std::string& code) {
  std::string text;
  int nesting = 0;
  bool in_default = false;
  const char* previous_end = nullptr;
  for (const Token& token : heading) {
    nesting += nesting_change(token);
    if (nesting == 0 || (nesting == 1 && token.is_one_of({",", "="}))) {
      in_default = nesting == 1 && token.text == "=";
    }
    if (in_default) {
      std::fill_n(code.begin() + (token.text.data() - original.data()), token.text.size(), ' ');
    }
    // What touched in the source still does, which keeps "&&" and "..." whole.
    text.append(token.text.data() == previous_end ? "" : " ").append(token.text);
    previous_end = token.text.data() + token.text.size();
  }
  return text + ';';
}

// Notes where each name is first used, and where each possible type or constant first appears.
void note_names(const Declaration& declaration, std::size_t place, bool counts_as_use,
                FirstPlaces& uses, FirstPlaces& types) {
  const Tokens tokens = declaration.tokens;
  const bool declares_types = !declaration.function_name || tokens[0].text == "typedef";
  int nesting = 0;
  for (std::size_t index = 0; index < tokens.size(); ++index) {
    nesting += nesting_change(tokens[index]);
    if (!tokens[index].is_name() || (index > 0 && tokens[index - 1].text == ".")) {
      continue;
    }
    if (counts_as_use && index != declaration.function_name) {
      uses.try_emplace(tokens[index].text, place);
    }
    const bool is_pointer_name = nesting == 1 && index > 1 && tokens[index - 2].text == "(";
    if (declares_types && (nesting == 0 || is_pointer_name)) {
      types.try_emplace(tokens[index].text, place);
    }
  }
}

// The first declaration before which every type in the heading is known. Parameters' names do not
// count, as a variable further down may have the same one.
std::size_t first_possible_place(Tokens heading, const FirstPlaces& types, std::size_t own_place) {
  std::size_t place = 0;
  for (std::size_t index = 0; index + 1 < heading.size(); ++index) {
    const auto type = types.find(heading[index].text);
    const bool is_parameter_name = index > 0 &&
                                   !heading[index - 1].is_one_of({"(", ",", "=", "const"}) &&
                                   heading[index + 1].is_one_of({",", ")", "[", "="});
    const bool is_keyword = heading[index].is_one_of(
        {"auto",   "bool",     "char",     "class",    "const", "constexpr", "double", "enum",
         "extern", "float",    "inline",   "int",      "long",  "short",     "signed", "static",
         "struct", "template", "typename", "unsigned", "void",  "volatile"});
    if (type != types.end() && type->second < own_place && !is_parameter_name && !is_keyword &&
        heading[index + 1].text != "(") {
      place = std::max(place, type->second + 1);
    }
  }
  return place;
}

std::string line_marker(const Token& token) {
  return fmt::format("\n# {} {}\n", token.line, token.file);
}

}  // namespace

std::string add_prototypes(std::string_view preprocessed) {
  const std::vector<Token> tokens = split_into_tokens(preprocessed);
  std::vector<Declaration> declarations;
  FirstPlaces uses;
  FirstPlaces types;
  bool past_first_function = false;
  int c_blocks = 0;
  for (Tokens rest = tokens; !rest.empty();) {
    if (const bool opens = opens_c_block(rest); opens || (c_blocks > 0 && rest[0].text == "}")) {
      c_blocks += opens ? 1 : -1;
      rest = rest.subspan(opens ? 3 : 1);
      continue;
    }
    Declaration& declaration = declarations.emplace_back(read_declaration(rest));
    declaration.in_c_block = c_blocks > 0;
    // The headers at the top are not written to call the sketch, and may use its names otherwise.
    past_first_function = past_first_function || needs_prototype(declaration);
    note_names(declaration, declarations.size() - 1, past_first_function || !rest[0].included, uses,
               types);
    rest = rest.subspan(declaration.tokens.size());
  }

  std::string code(preprocessed);
  std::map<std::size_t, std::string> additions;
  for (std::size_t index = 0; index < declarations.size(); ++index) {
    const Declaration& function = declarations[index];
    if (!needs_prototype(function)) {
      continue;
    }
    const Tokens heading = function.tokens.first(function.body.value_or(0));
    const auto use = uses.find(heading[function.function_name.value_or(0)].text);
    if (use != uses.end() && use->second < index) {
      const std::size_t place = std::max(use->second, first_possible_place(heading, types, index));
      std::string prototype = take_prototype(heading, preprocessed, code);
      if (function.in_c_block != declarations[place].in_c_block) {
        prototype =
            fmt::format("extern \"{}\" {{ {} }}", function.in_c_block ? "C" : "C++", prototype);
      }
      additions[place] += line_marker(heading[0]) + prototype;
    }
  }

  std::string result;
  std::size_t copied = 0;
  for (const auto& [place, prototypes] : additions) {
    const Token& next = declarations[place].tokens[0];
    const std::size_t offset = next.text.data() - preprocessed.data();
    result.append(code, copied, offset - copied).append(prototypes).append(line_marker(next));
    copied = offset;
  }
  return result.append(code, copied);
}

}  // namespace avrhil
