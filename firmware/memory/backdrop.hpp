// What the game asks of whatever is drawn behind it.
#pragma once

#include <stdint.h>

#include "firmware/hal/random.hpp"
#include "firmware/memory/canvas.hpp"

namespace memory {

struct Backdrop {
  // The game covers all but `margin` columns on each side.
  void (*arrange)(uint8_t season, uint8_t margin, hal::Random& random);
  Picture picture;
  // Called once the whole picture is painted.
  void (*decorate)();
  // Called whenever the game has nothing to do.
  void (*animate)();
};

}  // namespace memory
