// Where an image keeps its variables and its heap.
#pragma once

#include <cstdint>

#include "simulator/image/image.hpp"
#include "simulator/mcu/mcu.hpp"

namespace avrhil {

struct RamMap {
  std::uint32_t variables_end;     // the first address after them
  std::uint32_t heap_top_pointer;  // the address of malloc's __brkval, or 0
};

// From the image's symbols or, without any, from avr-libc's start-up code.
RamMap map_ram(const Image& image, const ChipFacts& chip);

}  // namespace avrhil
