// Lua's own interface. Not <lua.hpp>, which gives C names that Debian 13's C++ build of Lua lacks.
#pragma once

#include <lauxlib.h>
#include <lua.h>
#include <lualib.h>

namespace avrhil {

// The name of each script that is a part of this program.
inline constexpr const char* own_chunk = "=avrhil";

}  // namespace avrhil
