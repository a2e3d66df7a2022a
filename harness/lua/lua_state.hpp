// A Lua state whose failures stand: once it has halted, no pcall or coroutine lets a script go on.
#pragma once

#include <exception>
#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "harness/bench/failure.hpp"
#include "harness/lua/lua_budget.hpp"
#include "harness/lua/lua_library.hpp"

namespace avrhil {

class Bench;

class LuaState {
 public:
  // `file` is blamed for what has no place of its own.
  LuaState(const Limits& limits, const std::string& file);
  ~LuaState();
  LuaState(const LuaState&) = delete;
  LuaState& operator=(const LuaState&) = delete;

  static LuaState& of(lua_State* lua) { return **static_cast<LuaState**>(lua_getextraspace(lua)); }

  // Runs `body` in Lua's protection, and throws what halted it. A Lua error is a ScriptError.
  void protect(lua_State* lua, const std::function<void(lua_State*)>& body);
  void protect(const std::function<void(lua_State*)>& body) { protect(main_.get(), body); }
  // The body of every C++ function that Lua calls: an exception from it halts the script.
  static int guard(lua_State* lua, const std::function<int()>& body);
  // Raises a Lua error if the script has halted or has passed a limit.
  void raise_if_halted(lua_State* lua);
  bool has_halted();

  // Pushes a file's function. Throws InputError.
  void load_file(lua_State* lua, const std::filesystem::path& path, std::string_view text);
  // Pushes the function of a script that is a part of this program, which messages never blame.
  // It may be bytecode.
  static void load_own(lua_State* lua, std::string_view text);

  // The calls in users' files, the innermost first.
  std::vector<ScriptPlace> locate() const;
  // That file from the start of that line on.
  std::string_view source_from(const ScriptPlace& place) const;
  const std::string& file() const { return fallback_.file; }
  void set_fallback_line(int line) { fallback_.line = line; }

  // The seed of math.random, unless the script gives its own.
  void set_seed(std::uint64_t seed) { seed_ = seed; }
  std::uint64_t use_seed() {
    has_used_seed_ = true;
    return seed_;
  }
  // Whether all that it has done so far would have been the same with this seed.
  bool suits_seed(std::uint64_t seed) const { return !has_used_seed_ || seed == seed_; }

  LuaBudget& budget() { return budget_; }
  const Limits& limits() const { return limits_; }
  // Null outside a scenario's function.
  Bench* bench() const { return bench_; }
  void set_bench(Bench* bench);
  // Takes what a script prints while it has no bench.
  std::function<void(std::string_view)> print = [](std::string_view) {};

 private:
  static void count_instructions(lua_State* lua, lua_Debug* /*event*/);
  static int note_error(lua_State* lua);
  void halt(std::exception_ptr reason);
  void halt_for_exception();

  Limits limits_;
  LuaBudget budget_;
  ScriptPlace fallback_;
  std::map<std::string, std::string> sources_;
  std::uint64_t seed_ = 0;
  bool has_used_seed_ = false;
  Bench* bench_ = nullptr;
  Cycles renewed_at_ = 0;
  std::exception_ptr halted_;
  std::unique_ptr<lua_State, void (*)(lua_State*)> main_;
  lua_State* running_;
};

// The string at a place on the stack, with any zero bytes in it.
inline std::string_view text_at(lua_State* lua, int index) {
  std::size_t length = 0;
  const char* text = luaL_checklstring(lua, index, &length);
  return {text, length};
}

}  // namespace avrhil
