#include "simulator/image/symbol_names.hpp"

#include <cxxabi.h>

#include <algorithm>
#include <cstdlib>
#include <memory>

#include "simulator/support/text_file.hpp"

namespace avrhil {
namespace {

constexpr std::size_t longest_name = 1024;

// Each back-reference (S_, S1_, T_) and each pack expansion can multiply a name's length.
bool is_safe_to_demangle(std::string_view name) {
  int references = 0;
  for (std::size_t index = 0; index < name.size(); ++index) {
    const std::string_view rest = name.substr(index);
    if (rest[0] == 'S' || rest[0] == 'T') {
      const std::size_t end = rest.find_first_not_of("0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ");
      references += end <= 3 && rest[end] == '_' ? 1 : 0;
    } else if (rest.starts_with("Dp") || rest.starts_with("sp")) {
      references += 3;
    }
  }
  return name.size() <= 256 && references <= 10;
}

std::string without_parameters(std::string_view name) {
  const std::string_view anonymous = "(anonymous namespace)::";
  std::string bare;
  int parentheses = 0;
  int angles = 0;
  for (std::string_view rest = name; !rest.empty(); rest.remove_prefix(1)) {
    if (rest.starts_with(anonymous)) {
      rest.remove_prefix(anonymous.size() - 1);
    } else if (parentheses == 0 && rest.starts_with("operator") && !rest.starts_with("operator_")) {
      return bare.append(rest.substr(0, rest.find('(', rest.starts_with("operator()") ? 10 : 0)));
    } else if (rest[0] == '(' || rest[0] == ')') {
      parentheses += rest[0] == '(' ? 1 : -1;
    } else if (parentheses == 0 && rest.starts_with(" const")) {
      rest.remove_prefix(5);
    } else if (parentheses == 0 && angles == 0 && rest[0] == ' ' && rest.find('(') != rest.npos) {
      bare.clear();  // that was a template's return type
    } else if (parentheses == 0) {
      angles += rest[0] == '<' ? 1 : rest[0] == '>' ? -1 : 0;
      bare += rest[0];
    }
  }
  return bare;
}

}  // namespace

std::string printable_name(std::string_view name) {
  std::string text = to_valid_utf8(name.substr(0, longest_name));
  std::replace_if(
      text.begin(), text.end(), [](unsigned char byte) { return byte < ' ' || byte == 0x7F; }, '?');
  return text;
}

std::string SymbolNames::readable(std::string_view symbol) {
  // GCC adds ".lto_priv.4", ".constprop.2" or ".1571" to what it has copied or made static.
  symbol = symbol.substr(0, longest_name);
  const std::string name(symbol.substr(0, symbol.find('.', 1)));
  if (!name.starts_with("_Z") || bytes_left_ <= 0 || !is_safe_to_demangle(name)) {
    return printable_name(name);
  }
  const std::unique_ptr<char, void (*)(void*)> demangled(
      abi::__cxa_demangle(name.c_str(), nullptr, nullptr, nullptr), std::free);
  if (!demangled) {
    bytes_left_ -= 4096;
    return printable_name(name);
  }
  const std::string_view full = demangled.get();
  bytes_left_ -= static_cast<std::ptrdiff_t>(full.size());
  return printable_name(without_parameters(full.substr(0, 4 * longest_name)));
}

}  // namespace avrhil
