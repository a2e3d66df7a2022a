// Keeps untrusted text (firmware output, users' names) mere text, wherever it is written.
#pragma once

#include <string>
#include <string_view>

namespace avrhil {

// Valid UTF-8 with no control character but newline and tab: the rest shows as "\x1b" or "\r".
// Safe for a terminal, and for XML or JSON through a library.
std::string printable(std::string_view text);
// The same on one line: newline and tab show as "\n" and "\t".
std::string printable_line(std::string_view text);

// Printable, and with &, <, > and both quotes as entities: for XML and HTML, text or attribute.
std::string escape_markup(std::string_view text);

// One word for a shell, quoted only where it has to be.
std::string shell_word(std::string_view text);

// A harmless part of a file's name: "a-wrong-4th-colour". Letters beyond ASCII stay.
std::string file_name_part(std::string_view text);

}  // namespace avrhil
