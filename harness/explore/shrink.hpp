// Cuts a finding down to the fewest and plainest steps that still lead to it.
#pragma once

#include "harness/explore/search.hpp"

namespace avrhil::explore {

Finding shrink(const Stage& stage, const Knowledge& knowledge, Finding finding);

// Of two shrunk findings. An overflow wrecks other things the further it goes, so it can end in
// several crashes, whose steps differ only in their lengths.
bool are_one_overflow(const Finding& one, const Finding& other);

}  // namespace avrhil::explore
