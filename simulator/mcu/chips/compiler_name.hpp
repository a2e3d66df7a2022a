// What avr-gcc calls a chip.
#pragma once

#include <string>
#include <utility>

namespace avrhil {

// A few names are simavr's alone. Each gives a chip that takes the same code.
inline std::string compiler_name(const std::string& chip) {
  for (const auto& [own, known] : {std::pair{"atmega8l", "atmega8"},
                                   {"atmega128l", "atmega128"},
                                   {"atmega164", "atmega164a"},
                                   {"atmega324", "atmega324a"},
                                   {"attiny2313v", "attiny2313"}}) {
    if (chip == own) {
      return known;
    }
  }
  return chip;
}

}  // namespace avrhil
