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
  // Different ones: presses of buttons, and steps that have reached new code before.
  Path likely_steps(std::size_t most);
  bool can_type() const { return !lines_.empty() && !words_.empty(); }
  // Some text has reached the firmware's own code.
  bool is_heard() const { return !fruitful_texts().empty(); }
  // Each of so many of the image's words, as a line. Those least tried come first.
  std::vector<Path> type_words(std::size_t most);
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
  double value_for(const Input& input);
  std::string text();
  Step reworded(const Path& path);
  std::string token(const Path& lines);
  std::string text_piece();
  std::string line_end() const;
  long number();
  int pause();
  int duration(int longest);
  Path fruitful_texts() const;

  const std::vector<Input>& inputs_;
  Dice& dice_;
  std::vector<std::vector<std::size_t>> parts_;  // the usable inputs of each
  std::vector<std::string> lines_;               // on which the firmware has listened
  std::vector<std::string> words_;
  std::size_t words_typed_ = 0;
  std::set<std::uint32_t> line_ends_;  // that the firmware has looked for
  std::vector<long> numbers_;
  std::set<long> known_numbers_;
  std::vector<int> durations_;  // in milliseconds, that the firmware may be waiting for
  std::vector<Step> fruitful_;
  Path said_;                         // the latest texts on the way here
  std::vector<std::string> printed_;  // the latest words that are not the image's own
};

}  // namespace avrhil::explore
