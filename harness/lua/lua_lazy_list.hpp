// Lists that make an item only when a script looks at it, and otherwise pass for plain tables.
#pragma once

#include <cstddef>
#include <functional>

#include "harness/lua/lua_call.hpp"

namespace avrhil {

// Gives the same item for the same index every time, and lasts as long as the script runs.
using ItemSource = std::function<Param(std::size_t index)>;

// Gives a new list of the source's items from `first` to before `end`, and then those of `rest`.
// It costs only what `rest` does, which matters to a condition that is tried each millisecond.
void give_lazy_list(LuaCall& call, const ItemSource& source, std::size_t first, std::size_t end,
                    const ParamList& rest = {});

// If the value at `index` is such a list, makes it a plain table. Whatever reads or writes a table
// without its metatable has to call this first.
void fill_lazy_list(lua_State* lua, int index);
// The same for every list that the script still holds, before their sources change.
void fill_all_lazy_lists(lua_State* lua);

}  // namespace avrhil
