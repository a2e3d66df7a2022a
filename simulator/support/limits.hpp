// Bounds on what one run may use. Each has a flag of the same name: --max-image-bytes ...
#pragma once

#include <cstdint>

namespace avrhil {

struct Limits {
  std::uint64_t image_bytes = 64ULL << 20;
  std::uint64_t text_bytes = 8ULL << 20;
  std::uint64_t nesting = 100;
  std::uint64_t simulated_seconds = 24 * 3600;
  std::uint64_t trace_events = 50'000'000;
  std::uint64_t serial_bytes = 16ULL << 20;
  std::uint64_t lua_bytes = 256ULL << 20;
  std::uint64_t lua_instructions = 100'000'000;  // with no simulated time passing
  std::uint64_t stall_seconds = 10;              // of processor time, with simulated time still
  std::uint64_t build_seconds = 60;
  std::uint64_t build_bytes = 1ULL << 30;
};

}  // namespace avrhil
