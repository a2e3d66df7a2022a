// Tries many ways on from one place. Each gets a copy of the process that stands there, which is a
// save of the board together with its bench and the script of its standing checks.
#pragma once

#include "harness/explore/outcome.hpp"

namespace avrhil::explore {

struct Batch {
  Path start;
  std::vector<Path> tries;
  bool edits_text = false;  // each try starts with a changed text, whose checksum may be spoilt
  // Otherwise comparisons are watched only in edits, and in steps that reach new code.
  enum class Watch : std::uint8_t { seldom, every_step, last_step } watch = Watch::seldom;
  bool is_costly = false;  // its tries take a long simulated time
};

// What has been keyed in since the last "#" or "*", if the path ends with a press on a keypad.
struct Keyed {
  std::string labels;
  std::size_t first_step;
};
Keyed keyed_in(const std::vector<Input>& inputs, const Path& path);

// For a worker. The bytes are for outcomes_from.
std::string try_batch(const Stage& stage, const Knowledge& knowledge, const Batch& batch);

// From the start, in a worker. It tells only how often each step was taken, and the digests. A step
// that cannot be taken ends it.
Outcome replay(const Stage& stage, const Knowledge& knowledge, const Path& path);

}  // namespace avrhil::explore
