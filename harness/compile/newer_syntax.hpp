// C++ that the Arduino IDE's avr-gcc 7.3 takes, written again for Debian 12's 5.4.
#pragma once

#include <string>
#include <string_view>

namespace avrhil {

// Whether a compiler's messages are those that such code would cause.
bool may_refuse_newer_syntax(std::string_view messages);

// The code is preprocessed, and keeps its lines. It stays the same if it has nothing of the kind.
std::string in_older_syntax(std::string_view code, std::string_view messages);

}  // namespace avrhil
