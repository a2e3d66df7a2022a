// A finger: presses any key for as long as the firmware needs to notice it.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "harness/bench/check_options.hpp"

namespace avrhil {

class Bench;
class Net;

struct PressOptions {
  std::optional<Duration> hold;    // without it: until the firmware has read the key, and on
  std::optional<Duration> bounce;  // in place of the key's own
  Duration within = usual_wait;    // for the firmware to read it
};

struct Pressable {
  std::string name;              // for messages: button "green"
  std::vector<const Net*> nets;  // where the firmware can read it
  Duration settle;
  // Presses or releases it, in no time. Gives the cycle at which its bounce is over.
  std::function<Cycles(bool pressed, std::optional<Duration> bounce)> move;
  // Optional. A read counts only if this holds at it: a matrix key is seen only while it is
  // scanned.
  std::function<bool()> is_scanned;
};

// None of these is a step of its own. A match is the time of the press, the release or the read.
Match press_and_release(Bench& bench, const Pressable& key, const PressOptions& options);
Match press_down(Bench& bench, const Pressable& key, std::optional<Duration> bounce);
Match release(Bench& bench, const Pressable& key, std::optional<Duration> bounce);
Match await_read(Bench& bench, const Pressable& key, Duration within);
// Lets go of a key whose press_and_release a power cut left half done.
void release_interrupted_press(Bench& bench);

}  // namespace avrhil
