// What the translator asks of the code generator for a host.
#pragma once

#include <span>

#include "simulator/mcu/cpu/translate/block.hpp"
#include "simulator/mcu/cpu/translate/frame.hpp"

namespace avrhil::translate {

using Code = const std::uint8_t*;

// The code that all blocks share.
struct Routines {
  Exit (*enter)(Frame& frame, Code block) = nullptr;
  std::array<Code, 3> leave{};  // by Exit
  Code read = nullptr;
  Code write = nullptr;
};

// Host code holds the addresses of all these.
struct Target {
  Core& core;
  Program& program;
  Frame& frame;
  Routines& routines;
  std::span<Code> blocks;  // by flash word; null where none starts
};

inline constexpr std::size_t most_bytes_for_instruction = 400;

// Both return the number of bytes that they have written, and note where the code is in `target`.
std::size_t write_routines(std::span<std::uint8_t> room, const Target& target);
std::size_t write_blocks(std::span<std::uint8_t> room, const Target& target,
                         std::span<const Block> blocks);

}  // namespace avrhil::translate
