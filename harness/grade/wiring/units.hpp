// A board's sockets in the groups that move together, each with the pins that could be its own.
#pragma once

#include <algorithm>
#include <cstdint>
#include <set>
#include <string>
#include <vector>

#include "harness/grade/wiring/board_draft.hpp"
#include "harness/grade/wiring/pin_survey.hpp"
#include "harness/grade/wiring/source_names.hpp"

namespace avrhil {

using Nets = std::vector<std::string>;

// Sockets that share a pin, the many of one part, or a row of numbered LEDs.
struct Unit {
  // In the order in which they choose: the most telling signs first.
  enum class Use : std::uint8_t {
    servo,
    one_wire,
    analog,
    block,
    trigger,
    sound,
    light,
    input,
    output
  };

  std::vector<std::vector<std::size_t>> sockets;  // for each of its pins
  Nets guess;
  std::vector<Stem> stems;  // for each of its pins
  Use use = Use::output;
  std::string type;
  bool is_named = false;      // by the suite
  bool is_fixed = false;      // by a name in the source
  std::vector<Nets> options;  // the likeliest first; a pin that may be left out is empty

  const Stem& stem() const { return stems.front(); }
  bool is_like(const Unit& other) const { return use == other.use && type == other.type; }
  bool is_interchangeable() const { return !is_named && !is_fixed && guess.size() == 1; }
  bool could_stay() const { return std::ranges::count(options, guess) > 0; }
};

// In the order in which they choose. `named` has the parts that the suite calls by name.
std::vector<Unit> units_of(const std::vector<Socket>& sockets, const std::set<std::string>& named,
                           const std::vector<PinHabits>& pins, const SourceNames& names);

// The input that belongs to an output: the one of the same name, as button2 does to led2, or the
// pin itself if it is shared. Empty if there is none.
std::string partner_of(const PinHabits& output, const std::vector<PinHabits>& pins,
                       const SourceNames& names);

}  // namespace avrhil
