// A Lua file of scenarios. Each run reads it afresh, in a Lua state of its own.
#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "harness/script/lua_api.hpp"
#include "harness/script/lua_call.hpp"
#include "harness/script/lua_sandbox.hpp"
#include "harness/script/lua_state.hpp"
#include "harness/script/scenario_file.hpp"
#include "simulator/support/text_file.hpp"

namespace avrhil {
namespace {

constexpr const char* bodies_key = "scenario bodies";
constexpr std::size_t most_scenarios = 100'000;

struct Declarations {
  std::vector<ScenarioDeclaration> scenarios;
  std::set<std::string> names;
  bool is_open = true;
};

// One value stands for a list of one.
std::vector<LuaValue> list_of(const LuaValue& value) {
  if (value.is_nil()) {
    return {};
  }
  return value.is_text() ? std::vector{value} : value.items();
}

void read_timeout(const LuaValue& value, const Limits& limits, BenchOptions& options) {
  options.timeout = value.optional_duration();
  if (options.timeout == Duration::zero()) {
    value.refuse("longer than zero");
  }
  check_timeout(options.timeout, limits);
}

void read_options(const LuaValue& options, const Limits& limits, ScenarioDeclaration& scenario) {
  options.options({"points", "tags", "timeout", "seed", "skip", "allow", "power_cuts"});
  if (const LuaValue points = options["points"]; !points.is_nil()) {
    scenario.points = points.number();
    if (scenario.points < 0) {
      points.refuse("a number from 0 up");
    }
  }
  for (const LuaValue& tag : list_of(options["tags"])) {
    scenario.tags.push_back(tag.text());
  }
  read_timeout(options["timeout"], limits, scenario.bench);
  if (const LuaValue seed = options["seed"]; !seed.is_nil()) {
    if (seed.integer() < 0) {
      seed.refuse("a whole number from 0 up");
    }
    scenario.seed = seed.integer();
  }
  // `skip = condition and "why"` gives false.
  if (const LuaValue skip = options["skip"]; skip.is_true()) {
    if (!skip.is_text()) {
      skip.refuse("text that says why");
    }
    scenario.skip = skip.text();
  }
  for (const LuaValue& fault : list_of(options["allow"])) {
    scenario.bench.allow.push_back(*find_fault_kind(fault.choice(fault_names())));
  }
  scenario.bench.power_cuts = !options["power_cuts"].is_nil() && options["power_cuts"].flag();
}

void declare(lua_State* lua, Declarations& declared) {
  static const std::string call_name = "scenario";
  LuaState& state = LuaState::of(lua);
  const LuaCall call(lua, call_name, 0, "");
  if (!declared.is_open) {
    throw InputError("a scenario cannot be declared inside another");
  }
  if (declared.scenarios.size() == most_scenarios) {
    throw InputError(fmt::format("a file cannot declare more than {} scenarios", most_scenarios));
  }
  if (!call[1].is_text() || call[1].text().find_first_not_of(" \t\n") == std::string::npos) {
    call[1].refuse("a name");
  }
  const bool has_options = !call[2].is_function() && (call[2].is_table() || call.arguments() > 2);
  const LuaValue body = call[has_options ? 3 : 2];
  if (!body.is_function()) {
    body.refuse("the scenario's function");
  }
  if (call.arguments() > body.index()) {
    throw InputError("scenario: the function comes last, after the name and the options");
  }
  // A module may declare it; its line is the innermost one in the file that is being read.
  const std::vector<ScriptPlace> places = state.locate();
  const auto own = std::find_if(places.begin(), places.end(), [&](const ScriptPlace& place) {
    return place.file == state.file();
  });
  ScenarioDeclaration scenario{call[1].text(), own == places.end() ? 1 : own->line};
  if (!declared.names.insert(scenario.name).second) {
    throw InputError(fmt::format("two scenarios are named {}", quote(scenario.name)));
  }
  if (has_options) {
    read_options(call[2], state.limits(), scenario);
  }
  declared.scenarios.push_back(std::move(scenario));
  luaL_getsubtable(lua, LUA_REGISTRYINDEX, bodies_key);
  lua_pushvalue(lua, body.index());
  lua_rawseti(lua, -2, static_cast<lua_Integer>(declared.scenarios.size()));
}

int scenario_function(lua_State* lua) {
  return LuaState::guard(lua, [lua] {
    declare(lua, *static_cast<Declarations*>(lua_touserdata(lua, lua_upvalueindex(1))));
    return 0;
  });
}

class LuaFile : public ScenarioFile {
 public:
  LuaFile(std::filesystem::path path, const BoardDescription& board, const Params& params,
          const Limits& limits)
      : path_(std::move(path)), text_(read_text_file(path_, limits)), limits_(limits) {
    Declarations declared;
    LuaState state(limits_, path_.string());
    read(state, declared, board, params, Noise(1));
    scenarios_ = std::move(declared.scenarios);
  }

  const std::vector<ScenarioDeclaration>& scenarios() const override { return scenarios_; }

  void run(std::size_t index, Bench& bench, const Params& params) const override {
    const ScenarioDeclaration& wanted = scenarios_.at(index);
    Declarations declared;
    LuaState state(limits_, path_.string());
    read(state, declared, bench.board().description(), params, bench.board().surroundings().noise);
    const auto found =
        std::find_if(declared.scenarios.begin(), declared.scenarios.end(),
                     [&](const ScenarioDeclaration& each) { return each.name == wanted.name; });
    if (found == declared.scenarios.end()) {
      throw ScriptError({path_.string(), wanted.line},
                        fmt::format("with this seed and board the file does not declare {}; a "
                                    "scenario's name may depend on neither",
                                    quote(wanted.name)));
    }
    state.set_fallback_line(wanted.line);
    state.set_bench(&bench);
    state.protect([&](lua_State* lua) {
      lua_getfield(lua, LUA_REGISTRYINDEX, bodies_key);
      lua_rawgeti(lua, -1, found - declared.scenarios.begin() + 1);
      lua_call(lua, 0, 0);
    });
    bench.finish();
  }

 private:
  void read(LuaState& state, Declarations& declared, const BoardDescription& board,
            const Params& params, const Noise& noise) const {
    state.protect([&](lua_State* lua) {
      open_sandbox(lua, path_.parent_path() / "lib", noise);
      open_api(lua, board, params);
      lua_pushlightuserdata(lua, &declared);
      lua_pushcclosure(lua, scenario_function, 1);
      lua_setglobal(lua, "scenario");
      state.load_file(lua, path_, text_);
      lua_call(lua, 0, 0);
    });
    declared.is_open = false;
    state.budget().renew_work();
  }

  std::filesystem::path path_;
  std::string text_;
  Limits limits_;
  std::vector<ScenarioDeclaration> scenarios_;
};

}  // namespace

std::unique_ptr<ScenarioFile> open_lua_file(const std::filesystem::path& path,
                                            const BoardDescription& board, const Params& params,
                                            const Limits& limits) {
  return std::make_unique<LuaFile>(path, board, params, limits);
}

}  // namespace avrhil
