// Results as JUnit XML, in the shape that GitLab, Jenkins and the GitHub actions all read.
#pragma once

#include <string>

#include "harness/result/result.hpp"

namespace avrhil {

std::string junit_report(const RunResults& run);

}  // namespace avrhil
