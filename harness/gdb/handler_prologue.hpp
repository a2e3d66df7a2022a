// Lets gdb find the caller of an interrupt handler.
#pragma once

#include <cstdint>
#include <string>

#include "harness/gdb/target.hpp"

namespace avrhil::gdb {

// gdb unwinds by reading a function's first instructions. Where it recognises those of a handler,
// it takes Y for a frame pointer, which most handlers never set. So in a read of flash that looks
// like that one, the handler gets the start of an ordinary function with the same use of the stack.
std::string for_unwinding(const Target& target, std::uint32_t address, std::string bytes);

}  // namespace avrhil::gdb
