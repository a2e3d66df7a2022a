// Runs the Lua files in suite/. Each scenario's tags say how it must end: "passed", "failed" or
// "error", then texts that its message must hold (or, after a "!", must not).
#include <algorithm>
#include <filesystem>
#include <fstream>
#include <iterator>
#include <map>
#include <sstream>

#include "harness/config/board_file.hpp"
#include "harness/device/device_spec.hpp"
#include "harness/script/lua_table.hpp"
#include "harness/script/scenario_file.hpp"
#include "simulator/parts/catalogue.hpp"
#include "tests/support/catch.hpp"

namespace avrhil {
namespace {

namespace fs = std::filesystem;

const fs::path suite = AVRHIL_SOURCE_DIR "/tests/harness/script/suite";

Limits small_limits() {
  Limits limits;
  limits.lua_bytes = 8 << 20;
  limits.lua_instructions = 2'000'000;
  limits.serial_bytes = 100'000;
  return limits;
}

struct Outcome {
  std::string status = "passed";
  std::string text;
  std::string digest;
  std::uint64_t swept_writes = 0;
};

Outcome play(const ScenarioFile& file, std::size_t index, const BoardFile& board_file,
             std::uint64_t seed, const std::optional<PowerCut>& cut = std::nullopt) {
  static const auto image =
      std::make_shared<const Image>(read_image(AVRHIL_BUILD_DIR "/tests/firmware/puppet.elf"));
  Board board(board_file.description, image, {seed, true, small_limits()});
  BenchOptions options = file.scenarios()[index].bench;
  options.power_cut = cut;
  Bench bench(board, options);
  Outcome outcome;
  try {
    file.run(index, bench, board_file.params);
  } catch (const ScenarioFailed& failed) {
    outcome = {"failed", failed.what()};
  } catch (const InputError& error) {
    outcome = {"error", error.what()};
  }
  for (const Warning& warning : board.diagnostics().warnings()) {
    outcome.text += "\nwarning: " + warning.message;
  }
  outcome.text += "\nlog: " + bench.log();
  outcome.digest = board.trace().digest();
  outcome.swept_writes = bench.swept_writes();
  return outcome;
}

Outcome sweep(const ScenarioFile& file, std::size_t index, const BoardFile& board_file) {
  Outcome outcome = play(file, index, board_file, 1);
  for (const PowerCut& cut : power_cuts_of(outcome.swept_writes)) {
    if (outcome.status == "passed") {
      outcome = play(file, index, board_file, 1, cut);
    }
  }
  return outcome;
}

std::unique_ptr<ScenarioFile> open_text(const std::string& text, const BoardFile& board_file) {
  const fs::path path = AVRHIL_BUILD_DIR "/tests/written.lua";
  std::ofstream(path) << text;
  return open_lua_file(path, board_file.description, board_file.params, small_limits());
}

TEST_CASE("each scenario of the suite ends as its tags say") {
  const BoardFile board_file = read_board_file(suite);
  std::size_t played = 0;
  for (const fs::directory_entry& entry : fs::directory_iterator(suite)) {
    if (entry.path().extension() != ".lua") {
      continue;
    }
    const auto file =
        open_lua_file(entry.path(), board_file.description, board_file.params, small_limits());
    for (std::size_t index = 0; index < file->scenarios().size(); ++index, ++played) {
      const ScenarioDeclaration& scenario = file->scenarios()[index];
      const Outcome outcome = sweep(*file, index, board_file);
      INFO(entry.path().filename() << ": " << scenario.name << "\n" << outcome.text);
      CHECK(outcome.status == scenario.tags.at(0));
      for (auto tag = scenario.tags.begin() + 1; tag != scenario.tags.end(); ++tag) {
        const bool is_unwanted = tag->starts_with('!');
        INFO(*tag);
        CHECK((outcome.text.find(tag->substr(is_unwanted ? 1 : 0)) == std::string::npos) ==
              is_unwanted);
      }
    }
  }
  CHECK(played > 100);
}

TEST_CASE("a file declares scenarios with their options") {
  const auto file = open_text(R"(scenario("plain", function() end)
    scenario("full", { points = 2.5, tags = { "a", "b" }, timeout = "90s", seed = 7,
      skip = "later", allow = { "watchdog" }, power_cuts = true }, function() end))",
                              read_board_file(suite));
  REQUIRE(file->scenarios().size() == 2);
  const ScenarioDeclaration& plain = file->scenarios()[0];
  CHECK((plain.line == 1 && plain.points == 1 && !plain.seed && !plain.skip));
  const ScenarioDeclaration& full = file->scenarios()[1];
  CHECK((full.line == 2 && full.points == 2.5 && full.seed == 7U && full.skip == "later"));
  CHECK(full.tags == std::vector<std::string>{"a", "b"});
  CHECK(full.bench.timeout == std::chrono::seconds(90));
  CHECK(full.bench.allow == std::vector{FaultKind::watchdog});
  CHECK(full.bench.power_cuts);
}

TEST_CASE("a file that is wrong is refused with its line and the cause") {
  const BoardFile board_file = read_board_file(suite);
  const std::vector<std::pair<std::string, std::string>> cases{
      {"\nscenario('a', function() if end)", "written.lua:2: unexpected symbol"},
      {"scenario('a', print)\nscenario('a', print)", R"(:2: two scenarios are named "a")"},
      {"scenario('a', { point = 1 }, print)", R"(unknown option "point"; the options are points)"},
      {"scenario('a', { allow = { 'reset' } }, print)", "one of restart, watchdog, interrupt"},
      {"scenario('a', { skip = true }, print)", "skip must be text that says why"},
      {"scenario('a', { points = -1 }, print)", "points must be a number from 0 up"},
      {"scenario('a', { timeout = '48h' }, print)", "--max-simulated-seconds"},
      {"scenario('a', print, { points = 1 })", "the function comes last"},
      {"scenario('', print)", "must be a name"},
      {"before_each 'a'", "must be a function"},
      {"wait(1)", ":1: wait can only be called inside a scenario"},
      {"pcall(expect.that, true)", "expect.that can only be called inside a scenario"},
      {"local _ = led.gren", R"(:1: no LED "gren"; this board has red, green, blue, idle)"},
      {"require 'nothing'", R"(:1: no module "nothing")"},
      {"while true do end", ":1: the script passed its limit of 2000000 Lua instructions"},
      {"\x1bLua", "binary chunk"},
  };
  for (const auto& each : cases) {
    CHECK_THROWS_WITH(open_text(each.first, board_file), ContainsSubstring(each.second));
  }
}

TEST_CASE("math.random and bounce follow the seed") {
  const BoardFile board_file = read_board_file(suite);
  const auto file = open_text(R"(local early = math.random(1000000)
    scenario("draws", function()
      print(early, math.random(1000000))
      button.one:press { hold = 20, bounce = 5 }
      expect.that(true)
    end))",
                              board_file);
  const Outcome first = play(*file, 0, board_file, 1);
  const Outcome again = play(*file, 0, board_file, 1);
  const Outcome other = play(*file, 0, board_file, 2);
  CHECK(first.text == "\nlog: 258165\t977931\n");
  CHECK((again.text == first.text && again.digest == first.digest));
  CHECK((other.text != first.text && other.digest != first.digest));
}

// How many parameters the LuaLS definitions give each of "serial.send", "led:is_on", "wait" ...
std::map<std::string, int> defined_functions() {
  std::map<std::string, int> functions;
  std::map<std::string, std::string> parents;  // of a class, and of a table of parts
  std::vector<std::string> part_tables;
  for (const auto& entry :
       fs::directory_iterator(AVRHIL_SOURCE_DIR "/harness/script/definitions")) {
    std::ifstream lines(entry.path());
    for (std::string line; std::getline(lines, line);) {
      const auto between = [&](std::size_t from, const char* end) {
        return line.substr(from, line.find_first_of(end, from) - from);
      };
      if (line.starts_with("function ")) {
        const int commas = static_cast<int>(std::count(line.begin(), line.end(), ','));
        const int named = line.find("()") == std::string::npos ? commas + 1 : 0;
        functions[between(9, "(")] =
            line.find("...)") == std::string::npos ? named : LuaFunction::any_number;
      } else if (line.starts_with("---@class ") && line.find(':') != std::string::npos) {
        // Two files may declare one class, and every part is a Part.
        std::string& parent = parents[between(10, ":")];
        parent = parent.empty() || parent == "Part" ? between(line.find(':') + 2, " ") : parent;
      } else if (line.starts_with("---@type table<string|integer, ")) {
        lines >> part_tables.emplace_back();
        parents[part_tables.back()] = between(line.find(',') + 2, ">");
      }
    }
  }
  std::map<std::string, int> defined = functions;
  std::erase_if(defined,
                [](const auto& each) { return each.first.find(':') != std::string::npos; });
  for (const std::string& table : part_tables) {
    for (std::string kind = parents[table]; !kind.empty(); kind = parents[kind]) {
      for (const auto& method : functions) {
        if (method.first.starts_with(kind + ":")) {
          defined.emplace(table + method.first.substr(kind.size()), method.second);
        }
      }
    }
  }
  return defined;
}

TEST_CASE("the LuaLS definitions declare the very functions that scripts get") {
  BoardFile board_file = read_board_file(suite);
  for (const auto& spec : catalogue()) {
    CHECK(find_spec({.type = spec->name}) == spec.get());
    if (!spec->has_standing_global) {
      board_file.description.parts.push_back({spec->name, "one"});
    }
  }
  std::ranges::find(board_file.description.parts, "uart", &PartDescription::type)->nets = {
      {"tx", "PD7"}};
  board_file.description.parts.push_back(
      {.type = device_type,
       .name = "one",
       .spec = read_device_spec(AVRHIL_SOURCE_DIR "/examples/devices/tracker/gps.chip.lua", {})});
  const auto file = open_text(R"(scenario("lists", function()
      for name, value in pairs(_G) do
        local marks = type(value) == "table" and getmetatable(value) or {}
        for call in pairs(marks.part and marks.part.__index or marks.functions_of and value or {}) do
          print(name .. (marks.part and ":" or ".") .. call)
        end
      end
      print "before_each\nnow\nrestore_board\nsave_board\nscenario"
      print "wait\nwait_for_activity\nwatch"
    end))",
                              board_file);
  const std::string text = play(*file, 0, board_file, 1).text;
  std::istringstream log(text.substr(text.find("log: ") + 5));
  std::vector<std::string> real{std::istream_iterator<std::string>(log), {}};
  std::sort(real.begin(), real.end());
  std::map<std::string, int> defined = defined_functions();
  std::vector<std::string> names;
  names.reserve(defined.size());
  for (const auto& function : defined) {
    names.push_back(function.first);
  }
  CHECK(real == names);

  for (const LuaTable* const each : lua_tables(board_file.description)) {
    const LuaTable& table = *each;
    const std::string mark = table.name.empty() ? "" : (table.is_of_parts ? ":" : ".");
    for (const LuaFunction& function : table.functions) {
      INFO(table.name << mark << function.name);
      CHECK(defined[table.name + mark + function.name] == function.most_arguments);
    }
  }
}

}  // namespace
}  // namespace avrhil
