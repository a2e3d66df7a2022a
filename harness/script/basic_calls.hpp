// The Lua calls that every board has, as thin bindings onto the bench.
#pragma once

#include <vector>

#include "harness/script/lua_call.hpp"

namespace avrhil {

std::vector<LuaTable> pin_lua_tables();
std::vector<LuaTable> text_lua_tables();
std::vector<LuaTable> chip_lua_tables();

inline Param whole_number(std::int64_t number) {
  return {number};
}

}  // namespace avrhil
