#include "harness/explore/finding_file.hpp"

#include <fmt/core.h>
#include <re2/re2.h>

#include <algorithm>
#include <sstream>

#include "harness/host/output_file.hpp"
#include "harness/play/record/lua_text.hpp"
#include "harness/script/scenario_file.hpp"
#include "harness/support/escape.hpp"
#include "simulator/support/text_file.hpp"

namespace avrhil::explore {
namespace {

namespace fs = std::filesystem;
using record::lua_string;

const std::string heading = "-- Found by avrhil explore. It fails until the firmware is mended.\n";
const std::string copy_mark = "\n-- Copied by avrhil explore, which replaces it.\n";
constexpr std::size_t longest_title = 80;

// What goes before the scenario, and what goes first inside it.
struct Opening {
  std::string preamble;
  std::string body;
};

// For a file in the usual style: its other scenarios are left out.
std::optional<Opening> cut_out(const Scenario& scenario) {
  static const RE2 head(R"(scenario\(.*function\(\)\s*)");
  static const RE2 comment(R"(\s*(--[^\[].*|--)?)");
  std::istringstream lines{std::string(scenario.source->text())};
  Opening opening;
  std::size_t blocks = 0;
  int block_line = 0;
  bool has_code = false;
  int number = 0;
  for (std::string line; ++number, std::getline(lines, line);) {
    if (block_line == 0 && RE2::FullMatch(line, head)) {
      block_line = number;
      ++blocks;
    } else if (block_line != 0 && line.starts_with("end)")) {
      block_line = 0;
    } else if (block_line == 0) {
      has_code = has_code || !RE2::FullMatch(line, comment);
      opening.preamble += line + '\n';
    } else if (block_line == scenario.line) {
      opening.body += line + '\n';
    }
  }
  if (block_line != 0 || opening.body.empty() || blocks != scenario.source->scenarios().size() ||
      RE2::PartialMatch(opening.preamble, R"(\bscenario\s*[("])") ||
      RE2::PartialMatch(opening.body, R"((?m)^ {0,2}return\b)")) {
    return std::nullopt;
  }
  opening.preamble = has_code ? opening.preamble + '\n' : "";
  return opening;
}

Opening embed_whole(const Scenario& scenario) {
  return {fmt::format("local opening\nlocal function declare(scenario)\n{}\nend\n"
                      "declare(function(name, options, body)\n"
                      "  if name == {} then\n    opening = body or options\n  end\nend)\n\n",
                      scenario.source->text(), lua_string(scenario.name)),
          "  opening()\n"};
}

std::string options_of(const Stage& stage, const Path& path) {
  std::string options = fmt::format("seed = {}", stage.seed());
  const BenchOptions bench = stage.bench_options();
  std::string allowed;
  for (const FaultKind kind : std::set(bench.allow.begin(), bench.allow.end())) {
    allowed += (allowed.empty() ? "" : ", ") + lua_string(name_of(kind));
  }
  options += allowed.empty() ? "" : ", allow = { " + allowed + " }";
  const bool is_long = *bench.timeout > usual_timeout + longest_way ||
                       std::chrono::milliseconds(milliseconds_of(path)) > usual_timeout / 4;
  if (is_long) {
    options += fmt::format(", timeout = {:.0f}", to_milliseconds(*bench.timeout));
  }
  return options;
}

std::string script_of(const Stage& stage, const Finding& finding, const std::string& name,
                      const Opening& opening) {
  std::string text = fmt::format("{}-- {}\n\n{}scenario({}, {{ {} }}, function()\n{}", heading,
                                 finding.trouble.message, opening.preamble, lua_string(name),
                                 options_of(stage, finding.path), opening.body);
  text += opening.body.empty() ? "" : "\n";
  for (const std::string& line : lua_of(stage.inputs(), finding.path)) {
    text += fmt::format("  {}\n", line);
  }
  return text + "  expect.that(true, \"nothing has gone wrong\")\nend)\n";
}

bool may_replace(const fs::path& path, const Limits& limits) {
  try {
    return !fs::exists(path) || read_text_file(path, limits).starts_with(heading);
  } catch (const InputError&) {
    return false;
  }
}

// A script finds its modules in lib/ beside it. An earlier search's copies may be out of date.
void copy_modules(const Scenario& opening, const fs::path& folder, const Limits& limits) {
  const fs::path modules = fs::path(opening.file).parent_path() / "lib";
  std::error_code error;
  if (opening.source->text().find("require") == std::string_view::npos ||
      !fs::is_directory(modules, error) || fs::equivalent(modules, folder / "lib", error)) {
    return;
  }
  std::vector<fs::path> names;
  for (fs::recursive_directory_iterator entry(modules, error), end; !error && entry != end;
       entry.increment(error)) {
    if (entry->path().extension() == ".lua") {
      names.push_back(entry->path().lexically_relative(modules));
    }
  }
  if (error) {
    throw InputError(modules.string(), error.message());
  }
  for (const fs::path& name : names) {
    const fs::path copy = folder / "lib" / name;
    const std::string text = read_text_file(modules / name, limits);
    const std::string there = fs::exists(copy, error) ? read_text_file(copy, limits) : copy_mark;
    if (there.ends_with(copy_mark)) {
      write_file(copy, text + copy_mark);
    } else if (there != text) {
      throw InputError(copy.string(),
                       fmt::format("the finding needs a copy of {} here, and this file differs "
                                   "from it; remove it, or give another --out",
                                   (modules / name).string()));
    }
  }
}

}  // namespace

fs::path FindingFolder::write(const Stage& stage, const Finding& finding) {
  const std::string title = to_valid_utf8(finding.trouble.title.substr(0, longest_title));
  std::string name;
  fs::path path;
  for (int number = 1;
       path.empty() || written_.contains(path) || !may_replace(path, stage.limits()); ++number) {
    const std::string suffix = number > 1 ? fmt::format(" {}", number) : "";
    name = fmt::format("explored: {}{}", title, suffix);
    path = folder_ / fmt::format("{}{}.lua", file_name_part(title),
                                 number > 1 ? fmt::format("-{}", number) : "");
  }
  written_.insert(path);
  std::vector<Opening> forms(1);
  if (const Scenario* scenario = stage.opening()) {
    forms = {embed_whole(*scenario)};
    if (const std::optional<Opening> plain = cut_out(*scenario)) {
      forms.insert(forms.begin(), *plain);
    }
  }
  std::string problem = "it does not fail as the search did";
  for (const Opening& form : forms) {
    write_file(path, script_of(stage, finding, name, form));
    if (stage.opening() != nullptr) {
      copy_modules(*stage.opening(), folder_, stage.limits());
    }
    try {
      const std::optional<Trouble> trouble = stage.replay(path);
      if (trouble && trouble->key == finding.trouble.key) {
        return path;
      }
    } catch (const InputError& error) {
      problem = error.what();
    }
  }
  throw InputError(path.string(), fmt::format("the search found this: {}\nbut the scenario that it "
                                              "wrote cannot be trusted: {}",
                                              finding.trouble.message, problem));
}

}  // namespace avrhil::explore
