// Finds the trials that are the same until their file's before_each has returned.
#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "harness/runner/runner.hpp"

namespace avrhil {

// Places in a list of trials, which one worker is given together.
using Company = std::vector<std::size_t>;

// Each trial is in one company, often alone. They come in the order of their first trials. Those
// from `observed` on are never together with those before.
std::vector<Company> form_companies(std::span<const Trial> trials, std::size_t observed,
                                    const RunOptions& options);

}  // namespace avrhil
