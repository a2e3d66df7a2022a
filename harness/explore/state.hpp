// Where a firmware stands between two steps, and what is worth noting about that.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "harness/explore/knowledge.hpp"

namespace avrhil::explore {

// The value of each cell.
using State = std::vector<std::uint32_t>;

std::uint32_t value_of(const Cell& cell, Board& board, const Knowledge& knowledge);
State state_of(Board& board, const Knowledge& knowledge);

// Of the cells that have changed: their values, alone and beside those of the others. `before` may
// be empty.
std::vector<Feature> features_of(const State& before, const State& state,
                                 const Knowledge& knowledge);

// Equal for states that no telling cell sets apart.
std::uint64_t digest_of(const State& state, const Knowledge& knowledge);

// The same, of only the cells that take few values.
std::uint64_t mode_of(State state, const Knowledge& knowledge);

// The latest steps, if they have moved a cell and brought the others back to where they were.
struct Cycle {
  std::uint32_t cell;
  std::uint32_t steps;
  // A bit for each of them that only leads back to a state of the cycle. The lowest is the last.
  std::uint32_t detours = 0;
};
inline constexpr std::size_t longest_cycle = 32;

// The likeliest ones. `history` has the state after each step, and the last has moved the cell.
std::vector<Cycle> cycles_of(std::uint32_t cell, std::span<const State> history,
                             const Knowledge& knowledge);

}  // namespace avrhil::explore
