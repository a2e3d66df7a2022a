// Turns the command line into a command and its arguments.
#pragma once

#include <vector>

#include "harness/cli/command.hpp"

namespace avrhil {

// Runs the command named, or prints help. Returns the exit status; throws InputError for bad usage.
int parse_and_run(const std::vector<Command>& commands, int count, const char* const* words);

}  // namespace avrhil
