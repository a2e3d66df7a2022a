// The terminal screen through a run, as the frames that a timeline shows.
#pragma once

#include <string>

#include "harness/report/recording.hpp"

namespace avrhil {

// JSON: {"height", "rows": [runs of text in one style], "frames": [{"at", "rows": [row numbers]}]}.
// A frame is taken when output pauses, and every 20 ms while it does not.
std::string screen_frames_json(const Recording& recording, Cycles frame_cycles);

}  // namespace avrhil
