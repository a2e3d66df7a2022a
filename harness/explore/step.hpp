// One thing that the search does to a board, and the Lua that does the same.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "simulator/parts/controls.hpp"

namespace avrhil {
class Bench;
class Board;
}  // namespace avrhil

namespace avrhil::explore {

// One control of one part.
struct Input {
  std::string type;
  std::string part;
  std::string control;
  Control::Kind kind;
  double minimum;
  double maximum;
  double step;

  // It has :press(), which waits for the firmware to see it.
  bool has_press() const;
  // By how much a control is likely to move for the firmware's number to go up by one.
  double unit_of_reading() const;
};

std::vector<Input> inputs_of(const Board& board);

// The names of the serial lines on which the firmware listens now.
std::vector<std::string> listening_lines(Bench& bench);

struct Step {
  enum class Kind : std::uint8_t { wait, press, set, turn, send, power_cycle, loop };

  Kind kind = Kind::wait;
  std::size_t input = 0;
  // To set, or the detents to turn. Of a press, the milliseconds of its hold, or 0 until it is
  // seen.
  double value = 0;
  std::string text;
  std::string line;  // to send it on: one of [uart], or empty for the main one
  int wait = 0;      // in milliseconds, after it
  int times = 1;     // of it and its wait
  // Only in a try: a wait ends after so many changes of state, or sooner at a new state.
  int changes_awaited = 0;
  std::vector<Step> body;  // of a loop, which holds no other loop

  // They differ at most in their waits and their times.
  bool is_like(const Step& other) const;

  bool operator==(const Step&) const = default;
};

using Path = std::vector<Step>;

// A step that is repeated so often ends sooner if that seems to lead nowhere.
inline constexpr int open_ended = 520;

// The steps, so many times over.
Step repeated(Path steps, int times);
// A guess at how long they take.
long milliseconds_of(const Path& path);

// False, with nothing done, for a step that cannot be taken now.
bool take_step(Bench& bench, const std::vector<Input>& inputs, const Step& step);
// Lines, with no indentation of their own beyond that of a loop's body.
std::vector<std::string> lua_of(const std::vector<Input>& inputs, const Path& path);

}  // namespace avrhil::explore
