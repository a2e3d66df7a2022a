// What a graphic display or a row of colour LEDs shows, and its form in the trace.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace avrhil {

struct Picture {
  int width = 0;
  int height = 0;
  std::vector<std::uint32_t> pixels;  // 0xRRGGBB, row by row from the top left

  // Runs of one colour, for Trace::record_text.
  std::string encode() const;
  static Picture decode(std::string_view encoded);

  bool operator==(const Picture&) const = default;
};

}  // namespace avrhil
