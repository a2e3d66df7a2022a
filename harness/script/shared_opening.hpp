// A file whose scenarios all begin alike, so that the beginning need be played only once.
#pragma once

#include <cstddef>
#include <functional>

#include "harness/support/params.hpp"

namespace avrhil {

class Bench;

class SharedOpening {
 public:
  // Plays the rest of the scenario at this position, and throws as ScenarioFile::run does, also
  // for a failure of the opening. One process can call it only once.
  using Rest = std::function<void(std::size_t index)>;

  virtual ~SharedOpening() = default;

  virtual bool has_opening() const = 0;
  // Plays the opening on a fresh bench, and calls `then` however it went.
  virtual void run_opening(Bench& bench, const Params& params,
                           const std::function<void(const Rest&)>& then) const = 0;
};

}  // namespace avrhil
