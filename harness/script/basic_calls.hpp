// The Lua calls that every board has, as thin bindings onto the bench.
#pragma once

#include <vector>

#include "harness/script/lua_table.hpp"

namespace avrhil {

LuaTable global_functions();
std::vector<LuaFunction> saving_calls();
// Of `serial`, and of each line of [uart].
std::vector<LuaFunction> serial_line_calls();
std::vector<LuaTable> text_lua_tables();
std::vector<LuaTable> chip_lua_tables();
LuaTable firmware_table();
std::vector<LuaTable> never_lua_tables();

// `Checks` gives those of the part whose method is called.
template <auto Checks>
void expect_steady(LuaCall& call) {
  call.give(Checks(call).expect_steady(call[1].duration(), call[2].since_option()));
}

// The calls that displays and gauges all have.
template <auto Checks>
std::vector<LuaFunction> showing_calls() {
  const auto shows = [](LuaCall& call) { call.give(Param{Checks(call).shows()}); };
  const auto expect_shows = [](LuaCall& call) {
    call.give(Checks(call).expect_shows(call[1].text(), call[2].within_option()));
  };
  return {{"expect_steady", 2, expect_steady<Checks>},
          {"shows", 0, shows},
          {"expect_shows", 2, expect_shows}};
}

// {at =, text =}, with the captures as its items, and with any other fields.
void give_text_match(LuaCall& call, const TextMatch& match, Params fields = {});

inline Param whole_number(std::int64_t number) {
  return {number};
}

}  // namespace avrhil
