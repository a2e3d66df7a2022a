// Results as JSON, and back without loss.
#pragma once

#include <string>
#include <string_view>

#include "harness/result/result.hpp"

namespace avrhil {

// The document that --json writes.
std::string results_to_json(RunResults run);
// Throws InputError, naming `origin`, for anything but such a document.
RunResults results_from_json(std::string_view text, const std::string& origin);

}  // namespace avrhil
