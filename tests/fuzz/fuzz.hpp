// The entry point that libFuzzer calls. Each fuzzer includes this once, and defines try_input.
#pragma once

#include <cstdint>
#include <cstdlib>
#include <string_view>

#include "simulator/support/error.hpp"

namespace avrhil {

// It may refuse the input with InputError. Any other exception is a finding.
void try_input(std::string_view input);

inline void require(bool holds) {
  if (!holds) {
    std::abort();
  }
}

}  // namespace avrhil

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  try {
    avrhil::try_input({reinterpret_cast<const char*>(data), size});
  } catch (const avrhil::InputError& error) {
    avrhil::require(*error.what() != '\0');
  }
  return 0;
}
