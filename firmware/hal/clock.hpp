// Time since power-on, kept by Timer0, and sleeping while it passes.
#pragma once

#include <stdint.h>

namespace hal {

using Milliseconds = uint32_t;

// The clock advances in steps of this length, so that the CPU seldom wakes.
constexpr Milliseconds tick = 4;

// Also enables interrupts.
void start_clock();
Milliseconds now();
void sleep_until_interrupt();
void sleep_for(Milliseconds duration);

}  // namespace hal
