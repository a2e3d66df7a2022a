// Lets a sketch call a function that it defines further down, as the Arduino IDE does.
#pragma once

#include <string>
#include <string_view>

namespace avrhil {

// Takes the preprocessor's output, and declares each function of the sketch that is used before
// its definition. A declaration goes just before the first use, so it can name any type there is.
std::string add_prototypes(std::string_view preprocessed);

}  // namespace avrhil
