// A wait that ends when LEDs change or buttons are read, and costs nothing until then.
#pragma once

#include <string>
#include <vector>

#include "harness/bench/bench.hpp"

namespace avrhil {

// True as soon as the current through one of the LEDs changes, or the firmware reads one of the
// buttons. False after `duration`.
bool wait_for_activity(Bench& bench, Duration duration, const std::vector<std::string>& leds,
                       const std::vector<std::string>& buttons);

}  // namespace avrhil
