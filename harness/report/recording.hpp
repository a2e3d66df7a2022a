// A finished run, as the writers of waveforms and sound see it.
#pragma once

#include <functional>
#include <string_view>

#include "simulator/trace/trace.hpp"

namespace avrhil {

struct Recording {
  const Trace& trace;
  Clock clock;
  Cycles end;
};

// Takes a file piece by piece, as a long run's is too large to hold.
using ByteSink = std::function<void(std::string_view)>;

}  // namespace avrhil
