// Turns the routines of a loop that is skipped often into the host's own vector code.
#pragma once

#include <memory>
#include <span>

#include "simulator/mcu/cpu/fast_forward/lanes.hpp"
#include "simulator/mcu/cpu/translate/code_memory.hpp"

namespace avrhil::fast_forward {

// Both exist only on a host that the translator serves.
bool host_has_vectors();

// Gives each routine its host code, which lasts as long as the result. `zeros` are the lanes of the
// constant 0, and those of the other slots follow them. The result is null, and the routines stay
// as they were, if they are long, multiply or count in more than four bytes, or if the host has no
// vectors or denies the memory.
std::unique_ptr<translate::CodeMemory> translate_routines(std::span<Routine> routines,
                                                          const std::uint8_t* zeros);

}  // namespace avrhil::fast_forward
