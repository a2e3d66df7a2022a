// A file of scenarios, whatever language it is written in.
#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "harness/bench/bench.hpp"
#include "harness/support/params.hpp"

namespace avrhil {

struct ScenarioDeclaration {
  std::string name;
  int line = 0;
  double points = 1;
  std::vector<std::string> tags;
  std::optional<std::uint64_t> seed;  // pinned, whatever the flags say
  std::optional<std::string> skip;    // why
  BenchOptions bench;                 // timeout, allow and power_cuts
  bool is_hidden = false;             // from students, but for its name, points and hint
  std::string hint;
  std::vector<std::string> needs;  // names of scenarios
  std::vector<std::string> uses;   // names of parts: "lcd.main"
};

class ScenarioFile {
 public:
  virtual ~ScenarioFile() = default;

  virtual const std::vector<ScenarioDeclaration>& scenarios() const = 0;
  // Plays one on a fresh bench that was made with its `bench` options, and finishes it. Returns
  // when it passed. Throws ScenarioFailed, or InputError (ScriptError, LimitError) when it cannot
  // be judged. `params` are those of the bench's board, which may not be the one it was opened
  // with.
  virtual void run(std::size_t index, Bench& bench, const Params& params) const = 0;
  // The file as it was read, if that is kept.
  virtual std::string_view text() const { return {}; }
};

// Runs the top level of a Lua file to learn its scenarios, of which there may be none. Modules come
// from lib/ beside it. Throws InputError.
std::unique_ptr<ScenarioFile> open_lua_file(const std::filesystem::path& path,
                                            const BoardDescription& board, const Params& params,
                                            const Limits& limits);
// The same, for a file whose top level is brief and sound. Null for any other, which may be slow to
// open or never end.
std::unique_ptr<ScenarioFile> open_lua_file_if_brief(const std::filesystem::path& path,
                                                     const BoardDescription& board,
                                                     const Params& params, const Limits& limits);

}  // namespace avrhil
