// Any bytes as text that is safe to show.
#pragma once

#include <string>
#include <string_view>

namespace avrhil {

// Valid UTF-8 that XML allows and that no terminal obeys. Control characters other than tab and
// newline, and bytes that are not UTF-8, become \xNN; the CR of a CRLF is dropped.
std::string visible_text(std::string_view bytes);

}  // namespace avrhil
