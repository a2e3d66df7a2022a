// Makes rows of brief and plain steps, which cover a firmware's states at the least cost.
#pragma once

#include <map>
#include <vector>

#include "harness/explore/inventor.hpp"

namespace avrhil::explore {

class Walker {
 public:
  Walker(const std::vector<Input>& inputs, Inventor& inventor, Dice& dice)
      : inputs_(inputs), inventor_(inventor), dice_(dice) {}

  // `sighting` is of the last step.
  void learn(const Path& path, const Sighting& sighting, bool has_reached_new_code);

  // Of a try that was a walk.
  void learn_speed(const Outcome& outcome);
  // The work of a brief step.
  double work_of_a_step() const;

  // Different things to do next: all of them, or so many. One that takes more than `patience` times
  // the work of a press is given only now and then.
  std::vector<Path> moves(std::size_t most, double patience);
  // Of the buttons that are held down after these steps.
  Path releases(const Path& path) const;
  // Each walk keeps to a few moves of its own, since a mix of all would mostly undo itself.
  Path walk(std::size_t steps);

 private:
  void learn_chord(const Path& path);
  void learn_settings(const Path& path);
  bool is_setting(const Step& step) const;
  Path noticed(Path steps);
  Path plain_moves() const;
  bool can_afford(const Path& steps, double patience);
  Path gesture();
  Path briefly(Path steps);
  Step await_change();

  const std::vector<Input>& inputs_;
  Inventor& inventor_;
  Dice& dice_;
  std::vector<Path> approaches_;                         // the last steps before new code
  std::vector<Path> chords_;                             // that have reached new code
  std::map<std::size_t, std::vector<double>> settings_;  // likewise, by input
  double work_ = 1;                                      // of the walks so far
  double milliseconds_ = 1;                              // likewise
  bool has_saved_ = false;
  bool acts_by_itself_ = false;  // a wait has reached new code
};

}  // namespace avrhil::explore
