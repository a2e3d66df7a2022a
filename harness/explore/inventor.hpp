// Makes up steps, and learns which are worth taking again.
#pragma once

#include <set>
#include <string>
#include <vector>

#include "harness/explore/dice.hpp"
#include "harness/explore/tries.hpp"

namespace avrhil::explore {

// The milliseconds that the firmware may be waiting for, or 0 if this is unlike a test of a time.
int duration_in(const Comparison& comparison);

class Inventor {
 public:
  Inventor(const Stage& stage, Dice& dice);

  // `at_rest` is the board when nothing has been done to it.
  void learn_board(const Sighting& at_rest);
  void learn(const Step& step, const Sighting& sighting, bool has_reached_new_code);

  // What it makes up from now on follows these steps, and may use their words and those printed.
  void recall(const Path& path, const std::string& printed);

  // A few steps.
  Path invent();
  // A command that was typed before, with other arguments. `path` has the steps since recall().
  Step reworded(const Path& path);
  // With small numbers in place of its own, so that they often meet those of other commands.
  std::string renumbered(std::string text);
  // It begins with one of the image's words, or is a binary frame.
  bool seems_meant(const std::string& text) const;
  // For a knob or a sensor.
  double value_for(const Input& input);
  // About one that the firmware compares, or 0 if the one that comes up is too long.
  int duration(int longest);
  // The usable inputs of each.
  const std::vector<std::vector<std::size_t>>& parts() const { return parts_; }
  // Steps that have reached new code.
  const Path& fruitful() const { return fruitful_; }
  bool can_type() const { return !lines_.empty() && !words_.empty(); }
  // Some text has reached the firmware's own code.
  bool is_heard() const;
  // Each of so many of the image's words, as a line. Those least tried come first.
  std::vector<Path> type_words(std::size_t most);
  // One of those that look like commands, as a line. Empty if it cannot type.
  Path type_command();
  // A text that has reached new code, with a byte or a word changed. Empty if there is none.
  Path edit_text();
  // A few steps that have reached new code, over and over. Empty if there are none.
  Path invent_loop();
  // The same steps, with one changed, doubled or left out.
  Path vary(Path path);

 private:
  void add_step(Path& path);
  void add_chord(Path& path);
  void add_keyed_word(Path& path, const Input& keypad);
  Step work_control(std::size_t index);
  std::string text();
  std::string token(const Path& lines);
  std::string text_piece();
  std::string line_end() const;
  long number();
  int pause();
  Path fruitful_texts() const;

  const std::vector<Input>& inputs_;
  Dice& dice_;
  std::vector<std::vector<std::size_t>> parts_;
  std::vector<std::string> lines_;  // on which the firmware has listened
  std::vector<std::string> words_;
  std::size_t commands_ = 0;  // the first words, which look most like commands
  std::size_t words_typed_ = 0;
  std::set<std::uint32_t> line_ends_;  // that the firmware has looked for
  std::vector<long> numbers_;
  std::set<long> known_numbers_;
  std::vector<int> durations_;  // in milliseconds, that the firmware may be waiting for
  std::vector<Step> fruitful_;
  std::size_t commands_nested_ = 0;
  Path said_;                         // the latest texts on the way here
  std::vector<std::string> printed_;  // the latest words that are not the image's own
};

}  // namespace avrhil::explore
