// The two LEDs and the buzzer. A signal plays on while the game does other things.
#pragma once

#include <stdint.h>

namespace memory {

enum class Signal : uint8_t { none, flip, match, miss, victory, defeat };

void start_signals();
// Replaces the signal that is playing.
void give_signal(Signal signal);
// Moves on to the next note when it is due.
void update_signal();

}  // namespace memory
