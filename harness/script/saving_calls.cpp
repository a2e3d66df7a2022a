// The Lua calls that save the board and put it back.
#include <memory>
#include <utility>

#include "harness/host/heap.hpp"
#include "harness/lua/lua_lazy_list.hpp"
#include "harness/lua/lua_state.hpp"
#include "harness/script/basic_calls.hpp"

namespace avrhil {
namespace {

constexpr const char* saved_board_type = "saved board";
// A save is charged in whole blocks, which hides the small ways in which the heap varies.
constexpr std::size_t bytes_in_a_block = std::size_t{32} * 1024;

using SavedBench = std::shared_ptr<const Bench::Saved>;

int forget_save(lua_State* lua) {
  static_cast<SavedBench*>(lua_touserdata(lua, 1))->reset();
  return 0;
}

void save_board(LuaCall& call) {
  lua_State* lua = call.lua();
  if (luaL_newmetatable(lua, saved_board_type) != 0) {
    lua_pushcfunction(lua, forget_save);
    lua_setfield(lua, -2, "__gc");
    lua_pushboolean(lua, 0);
    lua_setfield(lua, -2, "__metatable");
  }
  const std::size_t before = bytes_on_heap();
  SavedBench saved = call.bench().save();
  const std::size_t after = bytes_on_heap();
  // The value is as large as what the save holds outside Lua, so that it counts against the
  // script's memory and the collector knows its weight.
  const std::size_t blocks = 1 + (after > before ? after - before : 0) / bytes_in_a_block;
  new (lua_newuserdatauv(lua, blocks * bytes_in_a_block, 0)) SavedBench(std::move(saved));
  luaL_setmetatable(lua, saved_board_type);
  call.give_top();
}

void restore_board(LuaCall& call) {
  const auto* saved = static_cast<SavedBench*>(luaL_testudata(call.lua(), 1, saved_board_type));
  if (saved == nullptr) {
    call[1].refuse("what save_board gave");
  }
  fill_all_lazy_lists(call.lua());
  call.bench().restore(**saved);
}

}  // namespace

std::vector<LuaFunction> saving_calls() {
  return {{"save_board", 0, save_board}, {"restore_board", 1, restore_board}};
}

}  // namespace avrhil
