#include "harness/cli/shared_options.hpp"

#include <fmt/core.h>

#include <array>
#include <charconv>

#include "harness/bench/units.hpp"
#include "harness/host/worker_pool.hpp"
#include "harness/support/escape.hpp"
#include "simulator/support/error.hpp"

namespace avrhil {
namespace {

constexpr std::uint64_t most_jobs = 512;

struct LimitFlag {
  const char* name;
  std::uint64_t Limits::*member;
  const char* meaning;
};

constexpr std::array limit_flags{
    LimitFlag{"--max-image-bytes", &Limits::image_bytes,
              "Size of an ELF or HEX file, or of all the sources of a build"},
    LimitFlag{"--max-text-bytes", &Limits::text_bytes,
              "Size of a board file, a script or a source file"},
    LimitFlag{"--max-nesting", &Limits::nesting, "Depth of tables and lists in a file"},
    LimitFlag{"--max-simulated-seconds", &Limits::simulated_seconds,
              "Simulated time of one scenario"},
    LimitFlag{"--max-trace-events", &Limits::trace_events, "Events in one scenario"},
    LimitFlag{"--max-serial-bytes", &Limits::serial_bytes,
              "Bytes sent and received on a serial line in one scenario"},
    LimitFlag{"--max-lua-bytes", &Limits::lua_bytes, "Memory of a script"},
    LimitFlag{"--max-lua-instructions", &Limits::lua_instructions,
              "Lua instructions with no simulated time passing"},
    LimitFlag{"--max-stall-seconds", &Limits::stall_seconds,
              "Processor time of a script while simulated time stands still"},
    LimitFlag{"--max-build-seconds", &Limits::build_seconds, "Processor time of one build"},
    LimitFlag{"--max-build-bytes", &Limits::build_bytes, "Memory of each compiler process"},
};

}  // namespace

Option jobs_option() {
  return {.name = "--jobs",
          .value = "N",
          .help = "Worker processes (default: one for each processor)",
          .letter = 'j'};
}

unsigned read_jobs(const Arguments& arguments) {
  return static_cast<unsigned>(arguments.number("--jobs", 1, most_jobs).value_or(default_jobs()));
}

Option shard_option() {
  return {"--shard", "I/N", "Do only part I of N, counted from 1; avrhil merge joins the parts"};
}

Shard read_shard(const Arguments& arguments) {
  const std::string text = arguments.text("--shard").value_or("1/1");
  const char* end = text.data() + text.size();
  Shard shard{0, 0};
  const char* rest = std::from_chars(text.data(), end, shard.index).ptr;
  if (rest != end && *rest == '/') {
    rest = std::from_chars(rest + 1, end, shard.count).ptr;
  }
  if (rest != end || shard.index < 1 || shard.index > shard.count) {
    throw InputError("--shard takes I/N with I from 1 to N, such as 2/3, not \"" + text + "\"");
  }
  return shard;
}

Option no_fast_forward_option() {
  return {"--no-fast-forward", "", "Simulate every instruction; slower, with the same results"};
}

Option no_translate_option() {
  return {"--no-translate", "",
          "Do not translate the firmware to this computer's code; slower, with the same results"};
}

Option allow_option(std::string help) {
  return {.name = "--allow",
          .value = "FAULT",
          .help = std::move(help),
          .repeats = true,
          .choices = fault_names()};
}

std::vector<FaultKind> read_allowed(const Arguments& arguments) {
  std::vector<FaultKind> faults;
  for (const std::string& name : arguments.texts("--allow")) {
    const auto kind = find_fault_kind(name);
    if (!kind) {
      throw InputError("--allow", fmt::format("no fault {}; there are {}", quote(name),
                                              list_choices(fault_names())));
    }
    faults.push_back(*kind);
  }
  return faults;
}

std::vector<Option> verdict_options() {
  return {{"--strict", "", "Fail a scenario that gets any warning"},
          allow_option("Do not fail on a firmware fault of this kind, such as watchdog")};
}

void read_verdict_options(const Arguments& arguments, RunOptions& options) {
  options.strict = arguments.has("--strict");
  options.allow = read_allowed(arguments);
}

std::vector<Option> limit_options() {
  std::vector<Option> options;
  options.reserve(limit_flags.size());
  for (const LimitFlag& flag : limit_flags) {
    options.push_back({.name = flag.name,
                       .value = "N",
                       .help = fmt::format("{} (default: {})", flag.meaning, Limits().*flag.member),
                       .group = "Limits"});
  }
  return options;
}

Limits read_limits(const Arguments& arguments) {
  Limits limits;
  for (const LimitFlag& flag : limit_flags) {
    limits.*flag.member = arguments.number(flag.name, 1).value_or(limits.*flag.member);
  }
  return limits;
}

std::string flags_as_given(const Arguments& arguments, const std::vector<Option>& options) {
  std::string flags;
  for (const Option& option : options) {
    for (const std::string& value : arguments.texts(option.name)) {
      flags += " " + option.name;
      flags += option.is_switch() ? "" : " " + shell_word(value);
    }
  }
  return flags;
}

}  // namespace avrhil
