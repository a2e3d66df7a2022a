#include "harness/script/lua_api.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "embedded/api_lua.hpp"
#include "harness/lua/lua_state.hpp"
#include "harness/script/lua_table.hpp"

namespace avrhil {
namespace {

constexpr int table_upvalue = 1;
constexpr int function_upvalue = 2;

// The name of the part that a method was called on.
std::string own_part(lua_State* lua, const LuaTable& table, const LuaFunction& function) {
  const int arguments = lua_gettop(lua);
  if (!lua_istable(lua, 1) || luaL_getmetafield(lua, 1, "kind") != LUA_TSTRING ||
      text_at(lua, -1) != table.name || lua_getfield(lua, 1, "name") != LUA_TSTRING) {
    throw InputError(
        fmt::format("{0} is called with a colon: {1}.NAME:{0}(...)", function.name, table.name));
  }
  std::string part(text_at(lua, -1));
  lua_settop(lua, arguments);
  return part;
}

void check_arguments(lua_State* lua, const std::string& name, int skipped, int most) {
  int given = lua_gettop(lua);
  while (given > skipped && lua_isnil(lua, given)) {
    --given;
  }
  if (given - skipped > most) {
    throw InputError(fmt::format("{} takes {} argument{}, not {}", name,
                                 most == 0 ? "no" : fmt::format("at most {}", most),
                                 most == 1 ? "" : "s", given - skipped));
  }
}

int dispatch(lua_State* lua) {
  return LuaState::guard(lua, [lua] {
    const auto& table =
        *static_cast<const LuaTable*>(lua_touserdata(lua, lua_upvalueindex(table_upvalue)));
    const LuaFunction& function =
        table.functions[lua_tointeger(lua, lua_upvalueindex(function_upvalue))];
    const int skipped = table.is_of_parts ? 1 : 0;
    std::string part;
    std::string name = table.name.empty() ? function.name : table.name + "." + function.name;
    if (skipped > 0) {
      part = own_part(lua, table, function);
      name = table.name + "." + part + ":" + function.name;
    } else if (lua_istable(lua, 1) && luaL_getmetafield(lua, 1, "functions_of") != LUA_TNIL) {
      throw InputError(fmt::format("{} is called with a dot, not a colon", name));
    }
    check_arguments(lua, name, skipped, function.most_arguments);
    LuaCall call(lua, name, skipped, std::move(part));
    function.call(call);
    return call.results();
  });
}

int refuse(lua_State* lua) {
  return LuaState::guard(lua, [lua]() -> int { throw InputError(std::string(text_at(lua, 1))); });
}

// (call, why, holds, expected, observed, note, from, to)
int check_value(lua_State* lua) {
  return LuaState::guard(lua, [lua] {
    const std::string name(text_at(lua, 1));
    Bench& bench = LuaCall(lua, name, 0, "").bench();
    const Bench::Step step =
        bench.check(lua_isnil(lua, 2) ? name : name + " " + quote(text_at(lua, 2)));
    if (lua_toboolean(lua, 3) == 0) {
      std::vector<FailureRow> rows;
      for (const auto& row : {std::pair(5, "observed"), std::pair(6, "note")}) {
        if (!lua_isnoneornil(lua, row.first)) {
          rows.push_back({row.second, std::string(text_at(lua, row.first))});
        }
      }
      if (lua_isnumber(lua, 7) != 0) {
        rows.push_back({"during", fmt::format("{:.3f} s to {:.3f} s", lua_tonumber(lua, 7) / 1000,
                                              lua_tonumber(lua, 8) / 1000)});
      }
      bench.fail(std::string(text_at(lua, 4)), std::move(rows));
    }
    return 0;
  });
}

int warn(lua_State* lua) {
  return LuaState::guard(lua, [lua] {
    LuaState::of(lua).bench()->warn(std::string(text_at(lua, 1)));
    return 0;
  });
}

// The script's text from the line of the call on, as far as a call is likely to go.
int source_of_call(lua_State* lua) {
  constexpr std::size_t longest_call = 400;
  const LuaState& state = LuaState::of(lua);
  const std::string_view text = state.source_from(state.locate().front()).substr(0, longest_call);
  lua_pushlstring(lua, text.data(), text.size());
  return 1;
}

int quote_text(lua_State* lua) {
  const std::string quoted = quote(text_at(lua, 1), 400);
  lua_pushlstring(lua, quoted.data(), quoted.size());
  return 1;
}

// {name =, noun =, parts = {name...} or nil, functions = {name = function...}}
void push_table(lua_State* lua, const LuaTable& table, const BoardDescription& board) {
  Params fields{{"name", {table.name}}, {"noun", {table.noun}}};
  if (table.is_of_parts) {
    ParamList names;
    for (const PartDescription& part : board.parts) {
      if (part.type == table.name) {
        names.push_back({part.name});
      }
    }
    fields.push_back({"parts", {std::move(names)}});
  }
  push_param(lua, {std::move(fields)});
  lua_newtable(lua);
  for (std::size_t number = 0; number < table.functions.size(); ++number) {
    lua_pushlightuserdata(lua, const_cast<LuaTable*>(&table));
    lua_pushinteger(lua, static_cast<lua_Integer>(number));
    lua_pushcclosure(lua, dispatch, 2);
    lua_setfield(lua, -2, table.functions[number].name.c_str());
  }
  lua_setfield(lua, -2, "functions");
}

struct ParamSpeller {
  std::string& text;

  void operator()(const std::string& value) const {
    text += fmt::format("{}:{}", value.size(), value);
  }
  void operator()(const Param& param) const {
    text += fmt::format("({} ", param.value.index());
    std::visit(*this, param.value);
    text += ')';
  }
  void operator()(const NamedParam& field) const {
    (*this)(field.name);
    (*this)(field.param);
  }
  template <typename Item>
  void operator()(const std::vector<Item>& items) const {
    std::for_each(items.begin(), items.end(), *this);
  }
  template <typename Number>
  requires std::is_arithmetic_v<Number>
  void operator()(Number number) const { text += fmt::format("{}", number); }
};

}  // namespace

std::string api_surroundings(const BoardDescription& board, const Params& params) {
  std::string text;
  const ParamSpeller spell{text};
  for (const PartDescription& part : board.parts) {
    spell(part.type);
    spell(part.name);
  }
  spell(params);
  return text;
}

void open_api(lua_State* lua, const BoardDescription& board, const Params& params) {
  LuaState::load_own(lua, embedded::api_lua);
  lua_newtable(lua);
  for (const LuaTable* table : lua_tables(board)) {
    push_table(lua, *table, board);
    lua_rawseti(lua, -2, static_cast<lua_Integer>(lua_rawlen(lua, -2)) + 1);
  }
  lua_pushcfunction(lua, refuse);
  lua_pushcfunction(lua, check_value);
  lua_pushcfunction(lua, quote_text);
  lua_pushinteger(lua, static_cast<lua_Integer>(LuaState::of(lua).limits().nesting));
  lua_pushcfunction(lua, warn);
  lua_pushcfunction(lua, source_of_call);
  lua_call(lua, 7, 0);
  push_param(lua, {params});
  lua_setglobal(lua, "params");
}

}  // namespace avrhil
