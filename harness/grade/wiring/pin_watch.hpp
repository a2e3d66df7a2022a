// Follows the level of one pin, and tells from its edges what the pin may be for.
#pragma once

#include <functional>
#include <memory>

#include "harness/grade/wiring/pin_survey.hpp"
#include "simulator/circuit/circuit.hpp"
#include "simulator/trace/tones.hpp"

namespace avrhil {

inline constexpr std::size_t never_set_up = 1000;

// A copy keeps what has been seen, for when a try is taken back.
class PinWatch {
 public:
  PinWatch(const Board& board, Net& net) : net(net), board_(&board), tones_(board.clock()) {
    habits.net = net.name();
  }

  void note_level(bool has_power);
  // The share of the time so far.
  void note_rest();
  void note_sound();

  std::reference_wrapper<Net> net;
  PinHabits habits;
  std::size_t order = never_set_up;
  std::shared_ptr<Driver> probe;
  int recent_samples = 0;
  bool lost_pull_up = false;
  bool was_low_at_start = false;
  Cycles first_change = never;  // since this was last reset

 private:
  void note_edge();

  const Board* board_;
  ToneTracker tones_;
  bool is_high_ = false;
  bool was_driven_low_ = false;
  bool has_pull_up_ = false;
  int quick_changes_ = 0;
  int servo_pulses_ = 0;
  int square_waves_ = 0;
  Cycles driven_at_ = never;  // for the first time
  Cycles edge_at_ = 0;
  Cycles previous_length_ = 0;
  Cycles previous_high_ = 0;
  Cycles high_cycles_ = 0;
};

}  // namespace avrhil
