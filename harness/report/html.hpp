// The HTML report: one file that works offline.
#pragma once

#include <string>

#include "harness/result/result.hpp"

namespace avrhil {

// A result shows its timeline when attach_timeline has given it one.
std::string html_report(const RunResults& run);

}  // namespace avrhil
