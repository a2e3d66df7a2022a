// Takes from a try what it did not need to reach new code, so that the search learns clean steps.
#pragma once

#include <functional>

#include "harness/explore/step.hpp"

namespace avrhil::explore {

// The last step stays, though it may get shorter.
Path trimmed(Path path, const std::function<bool(const Path&)>& still_gets_there);

}  // namespace avrhil::explore
