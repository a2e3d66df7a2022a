// Flags that several commands take, with one meaning.
#pragma once

#include <string>
#include <vector>

#include "harness/cli/command.hpp"
#include "harness/runner/runner.hpp"
#include "simulator/support/limits.hpp"

namespace avrhil {

Option jobs_option();
unsigned read_jobs(const Arguments& arguments);

Option shard_option();
Shard read_shard(const Arguments& arguments);

Option no_fast_forward_option();
Option no_translate_option();

Option allow_option(std::string help);
std::vector<FaultKind> read_allowed(const Arguments& arguments);

// --strict and --allow.
std::vector<Option> verdict_options();
void read_verdict_options(const Arguments& arguments, RunOptions& options);

// --max-image-bytes and the rest, one for each member of Limits.
std::vector<Option> limit_options();
Limits read_limits(const Arguments& arguments);

// For a command that repeats this one: " --firmware 'my game.elf' --debug".
std::string flags_as_given(const Arguments& arguments, const std::vector<Option>& options);

}  // namespace avrhil
