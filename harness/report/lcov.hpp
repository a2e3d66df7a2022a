// The firmware's line coverage, from the instructions that ran, as an lcov tracefile.
#pragma once

#include <string>
#include <vector>

#include "harness/result/result.hpp"

namespace avrhil {

// Whether the image has lines to count: lines of its own, not those of the Arduino core or libc.
bool has_source_lines(const Image& image);

// Keeps one scenario's coverage in its result. `executed` is ChipMemory::executed.
void attach_coverage(const Image& image, const std::vector<bool>& executed, Result& result);

// A line's count is the number of results in which it ran. Throws InputError when a result that
// passed has no coverage, or when any is damaged.
std::string lcov_report(const RunResults& run);

}  // namespace avrhil
