// The Lua tables of parts: what each spec gives, with the calls of a part's own kind.
#pragma once

#include <map>

#include "harness/script/lua_table.hpp"

namespace avrhil {

struct PartSpec;

// By the type of part.
using OwnCalls = std::map<std::string, std::vector<LuaFunction>>;
OwnCalls pin_calls();
OwnCalls display_calls();
OwnCalls input_calls();
OwnCalls storage_calls();
OwnCalls bus_calls();

LuaTable part_table(const PartSpec& spec, std::vector<LuaFunction> own_calls = {});
// For a spec of the catalogue. It lasts as long as the program.
const LuaTable& catalogue_lua_table(const PartSpec& spec);

}  // namespace avrhil
