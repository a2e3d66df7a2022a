// Takes out of avrhil's messages what only the writer of the suite can use.
#pragma once

#include <string>

namespace avrhil {

// Without the clauses that advise on scenarios, board files and flags. It may be left empty.
std::string without_advice_to_teacher(const std::string& text);
// The same for a warning. One that is about a check and not about the firmware is left empty.
std::string warning_for_student(const std::string& warning);
// Absolute paths are cut down to their last name, except in lines that quote a source.
std::string without_folders(const std::string& text);
// The same for two messages that differ only in when something happened.
std::string without_times(std::string text);

// "the firmware" becomes "your program", and "of button.start" becomes `for "start"`.
std::string in_students_words(std::string text);

}  // namespace avrhil
