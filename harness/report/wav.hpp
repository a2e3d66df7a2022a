// What the buzzers played, as a sound file.
#pragma once

#include "harness/report/recording.hpp"

namespace avrhil {

bool has_sound(const Trace& trace);

// All buzzers mixed, from time 0 to just after the last edge: mono, 8 bits, 22,050 Hz.
void write_wav(const Recording& recording, const ByteSink& sink);

}  // namespace avrhil
