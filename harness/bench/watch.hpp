// Reads a sequence off the LEDs, as the player of a memory game does.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "harness/bench/led.hpp"

namespace avrhil {

struct WatchOptions {
  int count = 1;
  std::vector<std::string> leds;  // none means all
  Duration within = usual_wait;   // for each flash to begin, and again for it to end
  std::optional<Duration> since;
  // With either, it goes on until the LEDs have been dark this long, or the firmware has read a
  // button after a flash, and gives the last `count` flashes.
  std::optional<Duration> quiet;
  bool ready_on_poll = false;
};

// Only flashes of a single one of the watched LEDs count.
std::vector<Flash> watch_flashes(Bench& bench, const WatchOptions& options);

}  // namespace avrhil
