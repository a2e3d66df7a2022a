// compile_lua SOURCE OUTPUT: writes a script's bytecode, with its line numbers.
#include <fstream>
#include <iostream>
#include <iterator>
#include <memory>
#include <string>

#include "harness/lua/lua_library.hpp"

int main(int count, char** words) {
  if (count != 3) {
    std::cerr << "usage: compile_lua SOURCE OUTPUT\n";
    return 2;
  }
  std::ifstream source(words[1], std::ios::binary);
  const std::string text(std::istreambuf_iterator<char>(source), {});
  const std::unique_ptr<lua_State, decltype(&lua_close)> lua(luaL_newstate(), lua_close);
  if (!source ||
      luaL_loadbufferx(lua.get(), text.data(), text.size(), avrhil::own_chunk, "t") != LUA_OK) {
    std::cerr << words[1] << ": " << (source ? lua_tostring(lua.get(), -1) : "cannot be read")
              << '\n';
    return 1;
  }
  const auto append = [](lua_State* /*lua*/, const void* bytes, std::size_t size, void* file) {
    static_cast<std::ofstream*>(file)->write(static_cast<const char*>(bytes),
                                             static_cast<std::streamsize>(size));
    return 0;
  };
  std::ofstream output(words[2], std::ios::binary);
  lua_dump(lua.get(), append, &output, 0);
  return output.flush() ? 0 : 1;
}
