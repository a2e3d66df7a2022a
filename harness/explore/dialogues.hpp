// Series of commands that do harm only together, so that no single one leads the search to them.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "harness/explore/dice.hpp"
#include "harness/explore/step.hpp"

namespace avrhil::explore {

std::map<std::string, Path> by_command(const Path& texts);

// One command is given to another, and then called up. Macros, aliases and timers keep a command
// for later, and nothing shows that they did. Turn by turn, it goes through all pairs of the texts
// that begin with one of the words. Empty if there are none.
Path nested_commands(const Path& texts, const std::vector<std::string>& words, std::size_t turn,
                     Dice& dice);

// Each command with ever longer arguments, so that every setting ends as long as it may be. A row
// of nines is a text and a number at once. Settings that fit one by one may overflow together.
Path fullest_settings(const Path& texts, Dice& dice);

}  // namespace avrhil::explore
