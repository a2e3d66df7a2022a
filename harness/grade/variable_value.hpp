// What a global variable of 1, 2 or 4 bytes held at some moment.
#pragma once

#include <cstdint>
#include <string>

namespace avrhil {

struct VariableValue {
  std::string name;
  int size = 0;
  std::int64_t bits = 0;  // as an unsigned number
};

}  // namespace avrhil
