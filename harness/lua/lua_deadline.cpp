#include "harness/lua/lua_deadline.hpp"

#include <ctime>

#include "harness/lua/lua_state.hpp"
#include "simulator/support/scoped_value.hpp"

namespace avrhil {
namespace {

using std::chrono::nanoseconds;
using std::chrono::steady_clock;

// One instruction may compare megabytes.
constexpr int instructions_per_look = 20;

nanoseconds processor_time() {
  timespec time{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
  return std::chrono::seconds(time.tv_sec) + nanoseconds(time.tv_nsec);
}

class Deadline {
 public:
  explicit Deadline(nanoseconds time)
      : end_(processor_time() + time), soonest_(steady_clock::now() + time) {}

  // The wall's clock is far cheaper to read, and is never the slower of the two.
  bool has_passed() {
    if (steady_clock::now() < soonest_) {
      return false;
    }
    const nanoseconds left = end_ - processor_time();
    soonest_ = steady_clock::now() + left;
    return left <= nanoseconds::zero();
  }

 private:
  nanoseconds end_;
  steady_clock::time_point soonest_;
};

// Null once the call is over. A coroutine that was made during it keeps the hook.
thread_local Deadline* deadline = nullptr;

void look(lua_State* lua, lua_Debug* event) {
  LuaState& state = LuaState::of(lua);
  if (event->event == LUA_HOOKCOUNT) {
    state.budget().charge(instructions_per_look);
    state.raise_if_halted(lua);
  }
  // A halted script still has to call its handler of errors.
  if (deadline != nullptr && deadline->has_passed() && !state.has_halted()) {
    state.budget().charge(UINT64_MAX);
    state.raise_if_halted(lua);
  }
}

}  // namespace

void call_within(lua_State* lua, nanoseconds time) {
  Deadline own(time);
  const ScopedValue<Deadline*> in_force(deadline, &own);
  const lua_Hook usual = lua_gethook(lua);
  const int mask = lua_gethookmask(lua);
  const int count = lua_gethookcount(lua);
  // A library function can loop for ever with no instruction, by calling another as a metamethod.
  lua_sethook(lua, look, LUA_MASKCOUNT | LUA_MASKCALL, instructions_per_look);
  lua_call(lua, 0, 0);
  lua_sethook(lua, usual, mask, count);
}

}  // namespace avrhil
