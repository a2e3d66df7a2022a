// The global tables of a scenario, and the calls in them.
#pragma once

#include "harness/lua/lua_call.hpp"

namespace avrhil {

struct LuaFunction {
  static constexpr int any_number = 255;

  std::string name;
  int most_arguments;  // more are refused
  std::function<void(LuaCall& call)> call;
};

// A global such as `serial`, or `led` with a member for each part of the board.
struct LuaTable {
  std::string name;
  std::vector<LuaFunction> functions;  // its own, or the methods of each of its parts
  bool is_of_parts = false;            // those of the type that is its name
  std::string noun;                    // for `no LED "gren"; this board has ...`
};

// Every global table that scripts have on this board, and one with no name for the global
// functions. They last as long as the program.
std::vector<const LuaTable*> lua_tables(const BoardDescription& board);

}  // namespace avrhil
