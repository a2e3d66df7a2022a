// The flow of Memory: from game to end screen to menu, for as long as there is power.
#pragma once

#include "firmware/hal/random.hpp"
#include "firmware/memory/backdrop.hpp"
#include "firmware/memory/dialogs.hpp"
#include "firmware/memory/input.hpp"
#include "firmware/memory/rules.hpp"

namespace memory {

class Session {
 public:
  Session(const Backdrop& backdrop, hal::Random random) : backdrop_(backdrop), random_(random) {}
  [[noreturn]] void run();

 private:
  enum class Screen : uint8_t { game, ending, menu };

  // Each shows one screen, and returns the next.
  Screen play_game();
  Screen show_ending();
  Screen show_menu();

  void start_game();
  void move_cursor(Action direction);
  void flip(uint8_t index);
  void show_miss(uint8_t first, uint8_t second);
  void paint_menu();
  void choose_options(Command command);

  void idle();
  Command wait_for_command();
  void ignore_input_for_a_second();

  Backdrop backdrop_;
  hal::Random random_;
  Options options_ = {default_difficulty, default_season};
  Game game_;
  uint8_t cursor_ = 0;
};

}  // namespace memory
