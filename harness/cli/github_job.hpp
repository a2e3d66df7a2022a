// Tells a GitHub Actions job what happened. Anywhere else, each does nothing.
#pragma once

#include <cstdio>
#include <exception>

#include "harness/result/result.hpp"

namespace avrhil {

void tell_github(const RunResults& run, std::FILE* console);
void tell_github(const std::exception& error);

}  // namespace avrhil
