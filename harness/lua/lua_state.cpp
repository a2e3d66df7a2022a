#include "harness/lua/lua_state.hpp"

#include <fmt/core.h>

#include <charconv>
#include <utility>

#include "harness/bench/bench.hpp"
#include "harness/support/lines.hpp"

namespace avrhil {
namespace {

constexpr int instructions_per_count = 1000;
constexpr std::uint64_t instructions_per_call = 40;
constexpr int deepest_level = 24;
constexpr std::size_t most_places = 6;
constexpr std::size_t longest_message = 2000;

// Lua starts a message with "file:line: ", and shortens a long file name.
struct Message {
  std::string_view file;
  int line = 0;
  std::string_view cause;
};

Message split_message(std::string_view text) {
  for (std::size_t colon = text.find(':'); colon != std::string_view::npos;
       colon = text.find(':', colon + 1)) {
    int line = 0;
    const char* end = std::from_chars(text.data() + colon + 1, text.data() + text.size(), line).ptr;
    const std::string_view rest = text.substr(end - text.data());
    if (line > 0 && rest.starts_with(": ")) {
      return {text.substr(0, colon), line, rest.substr(2)};
    }
  }
  return {{}, 0, text};
}

bool is_same_file(std::string_view shortened, std::string_view file) {
  return shortened == file || (shortened.starts_with("...") && file.ends_with(shortened.substr(3)));
}

std::string with_advice(std::string_view cause) {
  for (const char* name : {"io", "os", "debug", "package", "dofile", "loadfile"}) {
    if (cause.ends_with(fmt::format("(global '{}')", name))) {
      return fmt::format("{}; scenarios have only Lua's pure libraries", cause);
    }
  }
  if (cause.ends_with(R"(near '<\226>')")) {
    return R"(a curly quote or a long dash, as a word processor types them; use " and -)";
  }
  if (cause.ends_with(R"(near '<\194>')")) {
    return "a no-break space, as copied from a web page, or another stray sign; retype this line";
  }
  if (cause.ends_with("C stack overflow") || cause.find("C levels") != std::string_view::npos) {
    return "the script nests more than about 200 deep, which is the most that Lua allows";
  }
  return std::string(cause.substr(0, longest_message));
}

void add_places(lua_State* lua, std::vector<ScriptPlace>& places) {
  lua_Debug frame;
  for (int level = 0; level < deepest_level && lua_getstack(lua, level, &frame) != 0; ++level) {
    lua_getinfo(lua, "Sl", &frame);
    if (frame.source[0] == '@' && places.size() < most_places) {
      places.push_back({frame.source + 1, frame.currentline});
    }
  }
}

}  // namespace

LuaState::LuaState(const Limits& limits, const std::string& file)
    : limits_(limits),
      budget_(limits),
      fallback_{file},
      main_(lua_newstate(LuaBudget::allocate, &budget_), lua_close),
      running_(main_.get()) {
  if (!main_) {
    throw LimitError(file, budget_.excess().value_or("no memory for Lua"));
  }
  // Every coroutine inherits both.
  *static_cast<LuaState**>(lua_getextraspace(main_.get())) = this;
  lua_sethook(main_.get(), count_instructions, LUA_MASKCOUNT, instructions_per_count);
}

LuaState::~LuaState() {
  set_bench(nullptr);
}

void LuaState::set_bench(Bench* bench) {
  if (bench_ != nullptr) {
    bench_->set_locator(nullptr);
  }
  bench_ = bench;
  if (bench_ != nullptr) {
    bench_->set_locator([this] { return locate(); });
  }
}

void LuaState::protect(lua_State* lua, const std::function<void(lua_State*)>& body) {
  const int top = lua_gettop(lua);
  lua_pushcfunction(lua, note_error);
  lua_pushcfunction(lua, [](lua_State* inner) {
    const auto* run = *static_cast<decltype(&body)*>(lua_touserdata(inner, 1));
    return guard(inner, [&] {
      (*run)(inner);
      return 0;
    });
  });
  const auto* address = &body;
  lua_pushlightuserdata(lua, static_cast<void*>(&address));
  const int status = lua_pcall(lua, 1, 0, top + 1);
  if (!has_halted() && status != LUA_OK) {
    const char* text = lua_type(lua, -1) == LUA_TSTRING ? lua_tostring(lua, -1) : "a Lua error";
    halt(std::make_exception_ptr(ScriptError(fallback_, text)));
  }
  lua_settop(lua, top);
  // Whoever catches it decides: a power cut ends here, and all else halts the caller in its turn.
  if (halted_) {
    std::rethrow_exception(std::exchange(halted_, nullptr));
  }
}

int LuaState::guard(lua_State* lua, const std::function<int()>& body) {
  LuaState& state = of(lua);
  state.budget_.charge(instructions_per_call);
  state.raise_if_halted(lua);
  struct Restore {
    LuaState& state;
    lua_State* outer;
    ~Restore() { state.running_ = outer; }
  };
  const Restore restore{state, std::exchange(state.running_, lua)};
  // Lua's own errors are exceptions of another type, and pass through.
  try {
    return body();
  } catch (const PowerWasCut&) {
    state.halted_ = std::current_exception();
  } catch (const std::exception&) {
    state.halt_for_exception();
  }
  state.raise_if_halted(lua);
  return 0;
}

void LuaState::halt_for_exception() {
  try {
    throw;
  } catch (const ScriptError&) {
    halt(std::current_exception());
  } catch (const LimitError&) {
    halt(std::current_exception());
  } catch (const InputError& error) {
    halt(std::make_exception_ptr(ScriptError(locate().front(), error.what())));
  } catch (const std::exception&) {
    halt(std::current_exception());
  }
}

void LuaState::halt(std::exception_ptr reason) {
  if (!halted_) {
    halted_ = std::move(reason);
    if (bench_ != nullptr) {
      bench_->stop(halted_);
    }
  }
}

bool LuaState::has_halted() {
  if (bench_ != nullptr && bench_->board().now() != renewed_at_) {
    renewed_at_ = bench_->board().now();
    budget_.renew_work();
  }
  if (!halted_) {
    if (const std::optional<std::string> excess = budget_.excess()) {
      halt(std::make_exception_ptr(ScriptError(locate().front(), *excess)));
    }
  }
  return halted_ != nullptr;
}

void LuaState::raise_if_halted(lua_State* lua) {
  lua_State* outer = std::exchange(running_, lua);
  const bool must_raise = has_halted();
  running_ = outer;
  if (must_raise) {
    lua_pushnil(lua);
    lua_error(lua);
  }
}

void LuaState::count_instructions(lua_State* lua, lua_Debug* /*event*/) {
  LuaState& state = of(lua);
  state.budget_.charge(instructions_per_count);
  state.raise_if_halted(lua);
}

// Runs where an error that nothing catches was raised, while the stack can still place it.
int LuaState::note_error(lua_State* lua) {
  LuaState& state = of(lua);
  if (state.has_halted()) {
    return 1;
  }
  const bool has_text = lua_isstring(lua, 1) != 0 || luaL_callmeta(lua, 1, "__tostring") != 0;
  const std::string text = has_text && lua_isstring(lua, -1) != 0
                               ? std::string(text_at(lua, -1))
                               : fmt::format("an error that is a {}", luaL_typename(lua, 1));
  const Message message = split_message(text);
  std::vector<ScriptPlace> places = state.locate();
  ScriptPlace place = places.front();
  bool is_placed = message.file == own_chunk + 1;
  for (const ScriptPlace& candidate : places) {
    if (!is_placed && is_same_file(message.file, candidate.file)) {
      place = {candidate.file, message.line};
      is_placed = true;
    }
  }
  std::string cause = with_advice(is_placed ? message.cause : text);
  if (places.back().file != place.file) {
    cause += fmt::format(" (called from {})", places.back().text());
  }
  state.halt(std::make_exception_ptr(ScriptError(place, cause)));
  return 1;
}

void LuaState::load_file(lua_State* lua, const std::filesystem::path& path, std::string_view text) {
  sources_[path.string()] = text;
  // As in Lua's own interpreter, a first line of "#!..." is passed over.
  text.remove_prefix(text.starts_with('#') ? std::min(text.find('\n'), text.size()) : 0);
  const std::string name = "@" + path.string();
  if (luaL_loadbufferx(lua, text.data(), text.size(), name.c_str(), "t") != LUA_OK) {
    const Message message = split_message(text_at(lua, -1));
    throw ScriptError({path.string(), message.line},
                      budget_.excess().value_or(with_advice(message.cause)));
  }
}

void LuaState::load_own(lua_State* lua, std::string_view text) {
  if (luaL_loadbufferx(lua, text.data(), text.size(), own_chunk, "bt") != LUA_OK) {
    lua_error(lua);
  }
}

std::string_view LuaState::source_from(const ScriptPlace& place) const {
  const auto source = sources_.find(place.file);
  return source == sources_.end() ? "" : from_line(source->second, place.line);
}

std::vector<ScriptPlace> LuaState::locate() const {
  std::vector<ScriptPlace> places;
  add_places(running_, places);
  if (running_ != main_.get()) {
    add_places(main_.get(), places);
  }
  if (places.empty()) {
    places.push_back(fallback_);
  }
  return places;
}

}  // namespace avrhil
