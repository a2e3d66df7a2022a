// Fills the slots of a page's template.
#pragma once

#include <map>
#include <string>
#include <string_view>

namespace avrhil {

// Replaces each {{name}} with its value, unescaped and in one pass: a value may hold braces. Throws
// std::logic_error for a name with no value.
std::string fill_template(std::string_view page, const std::map<std::string, std::string>& values);

}  // namespace avrhil
