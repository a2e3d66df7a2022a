// Stops a script that has used more processor time than its count of instructions would suggest.
#pragma once

#include <chrono>

#include "harness/lua/lua_library.hpp"

namespace avrhil {

// Calls the function on top of the stack. Once that has computed for `time`, the script halts as it
// does at its limit of instructions.
void call_within(lua_State* lua, std::chrono::nanoseconds time);

}  // namespace avrhil
