#include "harness/lua/lua_lazy_list.hpp"

#include "harness/lua/lua_library.hpp"

namespace avrhil {
namespace {

// The list itself stays empty, so that every use of it comes here. Its metatable holds these.
constexpr int extent_slot = 1;
constexpr int made_items_slot = 2;

constexpr const char* all_lists_key = "lazy lists";

struct Extent {
  const ItemSource* source;
  std::size_t first;
  lua_Integer length;
};

// Pushes the table of the items that have been made.
Extent& open_list(lua_State* lua, int list) {
  luaL_checkstack(lua, 8, nullptr);
  lua_getmetatable(lua, list);
  lua_rawgeti(lua, -1, extent_slot);
  auto& extent = *static_cast<Extent*>(lua_touserdata(lua, -1));
  lua_rawgeti(lua, -2, made_items_slot);
  return extent;
}

// The made items are on top of the stack.
void push_item(lua_State* lua, const Extent& extent, lua_Integer position) {
  if (lua_rawgeti(lua, -1, position) == LUA_TNIL) {
    lua_pop(lua, 1);
    push_param(lua, (*extent.source)(extent.first + position - 1));
    lua_pushvalue(lua, -1);
    lua_rawseti(lua, -3, position);
  }
}

// 0 for a key that is no whole number.
lua_Integer position_of_key(lua_State* lua) {
  return lua_type(lua, 2) == LUA_TNUMBER ? lua_tointeger(lua, 2) : 0;
}

int length(lua_State* lua) {
  lua_pushinteger(lua, open_list(lua, 1).length);
  return 1;
}

int read_item(lua_State* lua) {
  const Extent& extent = open_list(lua, 1);
  const lua_Integer position = position_of_key(lua);
  if (position < 1 || position > extent.length) {
    return 0;
  }
  push_item(lua, extent, position);
  return 1;
}

int write_item(lua_State* lua) {
  Extent& extent = open_list(lua, 1);
  // table.remove(list) is a common way to get the latest item.
  if (lua_isnil(lua, 3) && extent.length > 0 && position_of_key(lua) == extent.length) {
    --extent.length;
    return 0;
  }
  fill_lazy_list(lua, 1);
  lua_settop(lua, 3);
  lua_rawset(lua, 1);
  return 0;
}

void set_method(lua_State* lua, const char* name, lua_CFunction method) {
  lua_pushcfunction(lua, method);
  lua_setfield(lua, -2, name);
}

// Pushes a table that has each list as a weak key.
void push_all_lists(lua_State* lua) {
  if (luaL_getsubtable(lua, LUA_REGISTRYINDEX, all_lists_key) == 0) {
    lua_newtable(lua);
    lua_pushstring(lua, "k");
    lua_setfield(lua, -2, "__mode");
    lua_setmetatable(lua, -2);
  }
}

}  // namespace

void give_lazy_list(LuaCall& call, const ItemSource& source, std::size_t first, std::size_t end,
                    const ParamList& rest) {
  lua_State* lua = call.lua();
  luaL_checkstack(lua, 8, nullptr);
  lua_newtable(lua);
  lua_createtable(lua, 2, 3);
  auto* extent = static_cast<Extent*>(lua_newuserdatauv(lua, sizeof(Extent), 0));
  *extent = {&source, first, static_cast<lua_Integer>(end - first)};
  lua_rawseti(lua, -2, extent_slot);
  lua_createtable(lua, 0, static_cast<int>(rest.size()));
  for (const Param& item : rest) {
    push_param(lua, item);
    lua_rawseti(lua, -2, ++extent->length);
  }
  lua_rawseti(lua, -2, made_items_slot);
  set_method(lua, "__len", length);
  set_method(lua, "__index", read_item);
  set_method(lua, "__newindex", write_item);
  lua_setmetatable(lua, -2);
  push_all_lists(lua);
  lua_pushvalue(lua, -2);
  lua_pushboolean(lua, 1);
  lua_rawset(lua, -3);
  lua_pop(lua, 1);
  call.give_top();
}

void fill_all_lazy_lists(lua_State* lua) {
  if (lua_getfield(lua, LUA_REGISTRYINDEX, all_lists_key) != LUA_TNIL) {
    // A condition leaves one behind each millisecond.
    lua_gc(lua, LUA_GCCOLLECT);
    for (lua_pushnil(lua); lua_next(lua, -2) != 0; lua_pop(lua, 1)) {
      fill_lazy_list(lua, -2);
    }
    lua_pushnil(lua);
    lua_setfield(lua, LUA_REGISTRYINDEX, all_lists_key);
  }
  lua_pop(lua, 1);
}

void fill_lazy_list(lua_State* lua, int index) {
  const int top = lua_gettop(lua);
  const int list = lua_absindex(lua, index);
  luaL_checkstack(lua, 2, nullptr);
  if (lua_istable(lua, list) && luaL_getmetafield(lua, list, "__len") != LUA_TNIL &&
      lua_tocfunction(lua, -1) == length) {
    const Extent& extent = open_list(lua, list);
    for (lua_Integer position = 1; position <= extent.length; ++position) {
      push_item(lua, extent, position);
      lua_rawseti(lua, list, position);
    }
    lua_pushnil(lua);
    lua_setmetatable(lua, list);
  }
  lua_settop(lua, top);
}

}  // namespace avrhil
