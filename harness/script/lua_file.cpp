// A Lua file of scenarios. Each run starts from a Lua state that only the top level has touched.
#include <fmt/core.h>

#include <algorithm>
#include <atomic>
#include <map>

#include "harness/bench/check_record.hpp"
#include "harness/bench/rewinding.hpp"
#include "harness/lua/lua_call.hpp"
#include "harness/lua/lua_deadline.hpp"
#include "harness/lua/lua_sandbox.hpp"
#include "harness/lua/lua_state.hpp"
#include "harness/script/lua_api.hpp"
#include "harness/script/scenario_file.hpp"
#include "harness/script/shared_opening.hpp"
#include "simulator/parts/catalogue.hpp"
#include "simulator/support/text_file.hpp"

namespace avrhil {
namespace {

constexpr const char* bodies_key = "scenario bodies";
constexpr const char* opening_key = "before each scenario";
constexpr std::size_t most_scenarios = 100'000;
constexpr std::uint64_t brief_work = 200'000;
constexpr std::chrono::milliseconds brief_time(100);
// What a process holds makes it slower to fork, so short files are kept only while all that is
// kept is little.
constexpr std::size_t fewest_in_long_file = 10;
constexpr std::uint64_t little_to_keep = 512 << 10;

struct Declarations {
  std::vector<ScenarioDeclaration> scenarios;
  std::map<std::string, std::size_t> positions;  // by name
  std::optional<int> opening_line;               // of before_each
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

// A misspelt kind would fail the scenario on every board.
std::string read_part_name(const LuaValue& value) {
  std::string name = value.text();
  const std::size_t dot = name.find('.');
  const std::string kind = name.substr(0, dot);
  const bool is_kind = kind == "device" || find_spec({.type = kind}) != nullptr;
  if (!is_kind || dot == std::string::npos || dot + 1 == name.size()) {
    value.refuse(R"(a kind of part and its name, such as "lcd.main")");
  }
  return name;
}

void read_grading_options(const LuaValue& options, ScenarioDeclaration& scenario) {
  scenario.is_hidden = !options["hidden"].is_nil() && options["hidden"].flag();
  if (const LuaValue hint = options["hint"]; !hint.is_nil()) {
    scenario.hint = hint.text();
  }
  for (const LuaValue& name : list_of(options["needs"])) {
    scenario.needs.push_back(name.text());
  }
  for (const LuaValue& part : list_of(options["uses"])) {
    scenario.uses.push_back(read_part_name(part));
  }
}

void read_options(const LuaValue& options, const Limits& limits, ScenarioDeclaration& scenario) {
  options.options({"points", "tags", "timeout", "seed", "skip", "allow", "power_cuts", "hidden",
                   "hint", "needs", "uses"});
  read_grading_options(options, scenario);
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

// A module may make the call; its line is the innermost one in the file that is being read.
int own_line(const LuaState& state) {
  const std::vector<ScriptPlace> places = state.locate();
  const auto own = std::ranges::find(places, state.file(), &ScriptPlace::file);
  return own == places.end() ? 1 : own->line;
}

void declare_opening(lua_State* lua, Declarations& declared) {
  static const std::string call_name = "before_each";
  const LuaCall call(lua, call_name, 0, "");
  if (!declared.is_open) {
    throw InputError("before_each cannot be called inside a scenario");
  }
  if (declared.opening_line) {
    throw InputError(fmt::format("a file can have only one before_each, and line {} has it",
                                 *declared.opening_line));
  }
  if (call.arguments() > 1) {
    throw InputError("before_each takes a function, and nothing else");
  }
  lua_pushvalue(lua, call[1].function());
  lua_setfield(lua, LUA_REGISTRYINDEX, opening_key);
  declared.opening_line = own_line(LuaState::of(lua));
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
  ScenarioDeclaration scenario{call[1].text(), own_line(state)};
  if (!declared.positions.emplace(scenario.name, declared.scenarios.size()).second) {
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

template <auto Declare>
int declaring_function(lua_State* lua) {
  return LuaState::guard(lua, [lua] {
    Declare(lua, *static_cast<Declarations*>(lua_touserdata(lua, lua_upvalueindex(1))));
    return 0;
  });
}

std::uint64_t seed_of(const Noise& noise) {
  return noise.stream("math.random").at(0);
}

// The file's top level, run in a Lua state of its own. It serves one scenario.
struct LoadedFile {
  LoadedFile(const std::filesystem::path& path, std::string_view text, const Limits& limits,
             const BoardDescription& board, const Params& params, std::uint64_t seed,
             bool must_be_brief = false)
      : state(limits, path.string()), surroundings(api_surroundings(board, params)) {
    state.set_seed(seed);
    if (must_be_brief) {
      state.budget().charge(limits.lua_instructions -
                            std::min(brief_work, limits.lua_instructions));
    }
    state.protect([&](lua_State* lua) {
      open_sandbox(lua, path.parent_path() / "lib");
      open_api(lua, board, params);
      for (const auto& [name, function] :
           {std::pair("scenario", &declaring_function<declare>),
            std::pair("before_each", &declaring_function<declare_opening>)}) {
        lua_pushlightuserdata(lua, &declared);
        lua_pushcclosure(lua, function, 1);
        lua_setglobal(lua, name);
      }
      state.load_file(lua, path, text);
      if (must_be_brief) {
        call_within(lua, brief_time);
      } else {
        lua_call(lua, 0, 0);
      }
      // Either way the count starts anew, so that an endless loop is stopped at the same line.
      lua_sethook(lua, lua_gethook(lua), lua_gethookmask(lua), lua_gethookcount(lua));
    });
    declared.is_open = false;
    state.budget().renew_work();
  }

  Declarations declared;
  LuaState state;
  std::string surroundings;
};

// Running the top level for each of n scenarios would take time in n squared. So a file keeps the
// state that declared them, unused, and each worker process uses up its own copy of that.
class LuaFile : public ScenarioFile, public SharedOpening {
 public:
  LuaFile(std::filesystem::path path, const BoardDescription& board, const Params& params,
          const Limits& limits, bool must_be_brief)
      : path_(std::move(path)), text_(read_text_file(path_, limits)), limits_(limits) {
    auto loaded = std::make_unique<LoadedFile>(path_, text_, limits_, board, params,
                                               seed_of(Noise(1)), must_be_brief);
    scenarios_ = loaded->declared.scenarios;
    has_opening_ = loaded->declared.opening_line.has_value();
    const std::uint64_t bytes = loaded->state.budget().bytes();
    const std::uint64_t total = all_kept_bytes + bytes;
    if (total <= limits.lua_bytes &&
        (scenarios_.size() >= fewest_in_long_file || total <= little_to_keep)) {
      kept_ = std::move(loaded);
      kept_bytes_ = bytes;
      all_kept_bytes += bytes;
    }
  }
  ~LuaFile() override { all_kept_bytes -= kept_bytes_; }
  LuaFile(const LuaFile&) = delete;
  LuaFile& operator=(const LuaFile&) = delete;

  const std::vector<ScenarioDeclaration>& scenarios() const override { return scenarios_; }
  std::string_view text() const override { return text_; }

  void run(std::size_t index, Bench& bench, const Params& params) const override {
    run_opening(bench, params, [index](const Rest& rest) { rest(index); });
  }

  bool has_opening() const override { return has_opening_; }

  void run_opening(Bench& bench, const Params& params,
                   const std::function<void(const Rest&)>& then) const override {
    std::optional<LoadedFile> fresh;
    const auto leave_bench = [](LoadedFile* file) { file->state.set_bench(nullptr); };
    std::unique_ptr<LoadedFile, decltype(leave_bench)> loaded;
    std::exception_ptr failure;
    try {
      loaded.reset(&load_for(bench.board(), params, fresh));
      loaded->state.set_bench(&bench);
      play_opening(*loaded);
    } catch (const std::exception&) {
      failure = std::current_exception();
    }
    then([&](std::size_t index) {
      if (failure) {
        std::rethrow_exception(failure);
      }
      play(*loaded, index, bench);
    });
  }

 private:
  LoadedFile& load_for(Board& board, const Params& params, std::optional<LoadedFile>& fresh) const {
    const std::uint64_t seed = seed_of(board.surroundings().noise);
    if (kept_ && !is_kept_used_.exchange(true) && kept_->state.suits_seed(seed) &&
        kept_->surroundings == api_surroundings(board.description(), params)) {
      kept_->state.set_seed(seed);
      return *kept_;
    }
    return fresh.emplace(path_, text_, limits_, board.description(), params, seed);
  }

  static void play_opening(LoadedFile& loaded) {
    if (const std::optional<int> line = loaded.declared.opening_line) {
      loaded.state.set_fallback_line(*line);
      loaded.state.protect([](lua_State* lua) {
        lua_getfield(lua, LUA_REGISTRYINDEX, opening_key);
        lua_call(lua, 0, 0);
      });
    }
  }

  void play(LoadedFile& loaded, std::size_t index, Bench& bench) const {
    const ScenarioDeclaration& wanted = scenarios_.at(index);
    const auto found = loaded.declared.positions.find(wanted.name);
    if (found == loaded.declared.positions.end()) {
      throw ScriptError({path_.string(), wanted.line},
                        fmt::format("with this seed and board the file does not declare {}; a "
                                    "scenario's name may depend on neither",
                                    quote(wanted.name)));
    }
    loaded.state.set_fallback_line(wanted.line);
    const std::uint64_t opening_checks = bench.checks();
    const std::uint64_t opening_steps = steps_taken(bench);
    loaded.state.protect([&](lua_State* lua) {
      lua_getfield(lua, LUA_REGISTRYINDEX, bodies_key);
      lua_rawgeti(lua, -1, static_cast<lua_Integer>(found->second) + 1);
      lua_call(lua, 0, 0);
    });
    const bool is_watched =
        bench.state<CheckRecord>().has_standing_check && steps_taken(bench) > opening_steps;
    if (opening_checks > 0 && bench.checks() == opening_checks && !is_watched) {
      bench.refuse(
          "this scenario checks nothing of its own: besides those in before_each, it needs a call "
          "of expect, match or watch");
    }
    bench.finish();
  }

  // All files together keep no more than one script may use.
  static inline std::atomic<std::uint64_t> all_kept_bytes = 0;

  std::filesystem::path path_;
  std::string text_;
  Limits limits_;
  std::vector<ScenarioDeclaration> scenarios_;
  bool has_opening_ = false;
  std::unique_ptr<LoadedFile> kept_;
  std::uint64_t kept_bytes_ = 0;
  mutable std::atomic<bool> is_kept_used_ = false;
};

}  // namespace

std::unique_ptr<ScenarioFile> open_lua_file(const std::filesystem::path& path,
                                            const BoardDescription& board, const Params& params,
                                            const Limits& limits) {
  return std::make_unique<LuaFile>(path, board, params, limits, false);
}

std::unique_ptr<ScenarioFile> open_lua_file_if_brief(const std::filesystem::path& path,
                                                     const BoardDescription& board,
                                                     const Params& params, const Limits& limits) {
  // No count passes the largest limit, so it would stop nothing.
  if (limits.lua_instructions == UINT64_MAX) {
    return nullptr;
  }
  try {
    auto file = std::make_unique<LuaFile>(path, board, params, limits, true);
    return file->scenarios().empty() ? nullptr : std::move(file);
  } catch (const InputError&) {
    return nullptr;
  }
}

}  // namespace avrhil
