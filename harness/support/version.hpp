// Which release this is.
#pragma once

#include <string>

namespace avrhil {

std::string version();

}  // namespace avrhil
