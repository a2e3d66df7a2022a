// Flags that several commands take, with one meaning.
#pragma once

#include <string>
#include <vector>

#include "harness/cli/command.hpp"
#include "harness/result/result.hpp"
#include "simulator/support/limits.hpp"

namespace avrhil {

Option jobs_option();
unsigned read_jobs(const Arguments& arguments);

Option shard_option();
Shard read_shard(const Arguments& arguments);

// --max-image-bytes and the rest, one for each member of Limits.
std::vector<Option> limit_options();
Limits read_limits(const Arguments& arguments);

}  // namespace avrhil
