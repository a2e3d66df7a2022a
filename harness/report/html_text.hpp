// Putting text that nobody vouches for into a web page.
#pragma once

#include <map>
#include <string>
#include <string_view>

namespace avrhil {

// Safe in an element and in a quoted attribute. Control bytes other than tab and newline, and bytes
// that are not UTF-8, show as \xNN; the CR of a CRLF is dropped.
std::string escape_html(std::string_view text);

// Replaces each {{name}} with its value, as it is and in one pass: a value may hold braces. Throws
// std::logic_error for a name with no value.
std::string fill_template(std::string_view page, const std::map<std::string, std::string>& values);

}  // namespace avrhil
