// Memory: find the pairs in a grid of cards, by mouse, keys or buttons.
#include "firmware/hal/buttons.hpp"
#include "firmware/hal/clock.hpp"
#include "firmware/hal/noise.hpp"
#include "firmware/hal/uart.hpp"
#include "firmware/memory/scene.hpp"
#include "firmware/memory/session.hpp"
#include "firmware/memory/signals.hpp"

int main() {
  using namespace memory;
  hal::start_clock();
  hal::start_uart();
  hal::start_buttons();
  start_signals();
  start_canvas();
  const Backdrop scene = {arrange_scene, scene_pixel, draw_stars, twinkle};
  Session(scene, hal::Random(hal::seed_from_noise())).run();
}
