// Turns the command line into a command and its arguments.
#pragma once

namespace avrhil {

// Runs the command named, or prints help. Returns the exit status; throws InputError for bad usage.
int parse_and_run(int count, const char* const* words);

}  // namespace avrhil
