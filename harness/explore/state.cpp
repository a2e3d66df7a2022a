#include "harness/explore/state.hpp"

#include <algorithm>

namespace avrhil::explore {
namespace {

using Role = Cell::Role;

constexpr std::uint32_t stack_pointer_at = 0x5d;
constexpr std::uint32_t largest_in_bulk = 8;
constexpr std::uint32_t largest_in_pair = 16;
constexpr std::uint32_t deepest_in_pair = 3;
constexpr std::uint32_t gauge_mark = 16;
constexpr std::size_t most_partners = 64;
constexpr int values_of_a_flag = 2;
constexpr int values_of_a_mode = 8;
constexpr std::size_t most_cycles = 2;
constexpr std::size_t most_cycles_of_a_gauge = 12;

std::uint32_t nesting_of(const Board& board, const Knowledge& knowledge) {
  const Mcu& mcu = board.mcu();
  const std::uint32_t end = board.chip().ram_start + board.chip().ram_bytes;
  const std::uint32_t top = (mcu.peek(stack_pointer_at) | mcu.peek(stack_pointer_at + 1) << 8) + 1;
  std::vector<std::uint32_t> entered;
  std::uint32_t word = 0;
  // A return address has its high byte first.
  for (std::uint32_t address = std::max(top, board.chip().ram_start); address < end; ++address) {
    word = (word << 8 | mcu.peek(address)) & 0xffff;
    if (word < knowledge.executed.size() && knowledge.returns_from[word] != 0) {
      entered.push_back(knowledge.returns_from[word]);
    }
  }
  std::ranges::sort(entered);
  return static_cast<std::uint32_t>(entered.end() - std::unique(entered.begin(), entered.end()));
}

// What is left of a value when it stands beside others.
std::uint32_t level_of(const Cell& cell, std::uint32_t value) {
  if (cell.role == Role::nesting) {
    return std::min(value, deepest_in_pair);
  }
  if (value <= largest_in_pair) {
    return value;
  }
  const auto landmark = std::ranges::find(cell.landmarks, value);
  if (landmark != cell.landmarks.end() && cell.landmarks.size() < most_landmarks) {
    return largest_in_pair + 3 + static_cast<std::uint32_t>(landmark - cell.landmarks.begin());
  }
  return largest_in_pair + 1 + (value >> (8 * cell.size - 1));
}

void add_own_features(std::vector<Feature>& features, std::uint32_t index, const Cell& cell,
                      std::uint32_t value) {
  using Kind = Feature::Kind;
  if (cell.is_gauge()) {
    const bool is_exact = cell.role == Role::nesting && value < gauge_mark;
    features.push_back({Kind::variable, index, is_exact ? value : value / gauge_mark * gauge_mark});
  } else if (cell.role == Role::bulk) {
    features.push_back({Kind::buffer, index, std::min(value, largest_in_bulk)});
  } else if (cell.is_restless) {
    features.push_back({Kind::buffer, index, coarse(value)});
  } else {
    if (value <= largest_count || cell.landmarks.size() < (cell.size > 2 ? 1 : most_landmarks)) {
      features.push_back({Kind::variable, index, value});
    }
    if (value > largest_count) {
      features.push_back({Kind::buffer, index, coarse(value)});
    }
  }
}

void add_joint_features(std::vector<Feature>& features, std::uint32_t first, std::uint32_t second,
                        const State& state, const std::vector<Cell>& cells) {
  const Cell& one = cells[first];
  const Cell& other = cells[second];
  if (!one.stands_alone() && !other.stands_alone()) {
    return;
  }
  const auto group = static_cast<std::uint32_t>(first * most_cells + second);
  features.push_back({Feature::Kind::pair, group,
                      level_of(one, state[first]) << 8 | level_of(other, state[second])});
  // An index that has reached a count, or passed it, is how many faults begin.
  if (one.stands_alone() && other.stands_alone() &&
      std::min(one.values_seen, other.values_seen) > values_of_a_flag &&
      std::max(state[first], state[second]) <= largest_count) {
    const int gap = static_cast<int>(state[first]) - static_cast<int>(state[second]);
    features.push_back(
        {Feature::Kind::relation, group, static_cast<std::uint32_t>(std::clamp(gap, -2, 2) + 2)});
  }
}

std::uint32_t detours_in(std::uint32_t cell, std::span<const State> states,
                         const Knowledge& knowledge) {
  std::vector<std::uint64_t> digests;
  for (const State& state : states) {
    digests.push_back(digest_of(state, knowledge) + state[cell]);
  }
  std::uint32_t detours = 0;
  for (std::size_t from = 0; from + 1 < states.size(); ++from) {
    std::size_t back = states.size() - 2;
    while (digests[back] != digests[from]) {
      --back;
    }
    for (; from < back; ++from) {
      detours |= 1U << (states.size() - 2 - from);
    }
  }
  return detours;
}

}  // namespace

std::uint32_t value_of(const Cell& cell, Board& board, const Knowledge& knowledge) {
  if (cell.is_gauge()) {
    return cell.role == Role::nesting ? nesting_of(board, knowledge)
           : cell.role == Role::heap  ? board.chip_memory().peak_heap_bytes
                                      : board.chip_memory().peak_stack_bytes;
  }
  if (cell.role == Role::saved) {
    const std::vector<std::uint8_t>& bytes = board.chip_memory().eeprom.bytes;
    return cell.address < bytes.size() ? bytes[cell.address] : 0;
  }
  if (cell.role == Role::output) {
    return board.surroundings().circuit.net(cell.pin).level().is_high() ? 1 : 0;
  }
  std::uint32_t value = 0;
  for (std::uint32_t offset = cell.size; offset-- > 0;) {
    value = value << 8 | board.mcu().peek(cell.address + offset);
  }
  return value;
}

State state_of(Board& board, const Knowledge& knowledge) {
  State state;
  state.reserve(knowledge.cells.size());
  for (const Cell& cell : knowledge.cells) {
    state.push_back(value_of(cell, board, knowledge));
  }
  return state;
}

std::vector<Feature> features_of(const State& before, const State& state,
                                 const Knowledge& knowledge) {
  const std::vector<Cell>& cells = knowledge.cells;
  const auto has_changed = [&](std::uint32_t index) {
    return before.empty() || before[index] != state[index];
  };
  std::vector<Feature> features;
  std::vector<std::uint32_t> partners;
  for (std::uint32_t index = 0; index < cells.size(); ++index) {
    const Cell& cell = cells[index];
    if (has_changed(index)) {
      add_own_features(features, index, cell, state[index]);
    }
    if (cell.is_gauge() && cell.role != Role::stack && !before.empty() &&
        state[index] > before[index]) {
      features.push_back({Feature::Kind::growth, index, coarse(state[index] - before[index])});
    }
    if (cell.is_telling() && cell.values_seen > 1 && partners.size() < most_partners) {
      partners.push_back(index);
    }
  }
  for (auto first = partners.begin(); first != partners.end(); ++first) {
    for (auto second = first + 1; second != partners.end(); ++second) {
      if (has_changed(*first) || has_changed(*second)) {
        add_joint_features(features, *first, *second, state, cells);
      }
    }
  }
  // The whole state is new all too often, so it is also seen in two rough ways: by which cells are
  // zero, and by the cells that take few values.
  std::uint64_t zeros = 0;
  for (const std::uint32_t index : partners) {
    zeros += state[index] != 0 ? Noise(index).at(0) : 0;
  }
  features.push_back({Feature::Kind::outline, 0, static_cast<std::uint32_t>(zeros)});
  features.push_back(
      {Feature::Kind::outline, 1, static_cast<std::uint32_t>(mode_of(state, knowledge))});
  features.push_back(
      {Feature::Kind::state, 0, static_cast<std::uint32_t>(digest_of(state, knowledge))});
  return features;
}

std::uint64_t digest_of(const State& state, const Knowledge& knowledge) {
  std::uint64_t digest = 0;
  for (std::size_t index = 0; index < state.size(); ++index) {
    if (const Cell& cell = knowledge.cells[index]; cell.is_telling() && state[index] != 0) {
      digest += Noise(index).at(level_of(cell, state[index]));
    }
  }
  return digest;
}

std::uint64_t mode_of(State state, const Knowledge& knowledge) {
  for (std::size_t index = 0; index < state.size(); ++index) {
    const int values = knowledge.cells[index].values_seen;
    state[index] = values > 1 && values <= values_of_a_mode ? state[index] : 0;
  }
  return digest_of(state, knowledge);
}

std::vector<Cycle> cycles_of(std::uint32_t cell, std::span<const State> history,
                             const Knowledge& knowledge) {
  std::vector<std::pair<int, std::uint32_t>> ranked;
  const State& state = history.back();
  for (std::uint32_t steps = 1; steps < history.size() && steps <= longest_cycle; ++steps) {
    const State& earlier = history[history.size() - 1 - steps];
    const bool goes_up = state[cell] > history[history.size() - 2][cell];
    if (state[cell] == earlier[cell] || (state[cell] > earlier[cell]) != goes_up) {
      continue;
    }
    int others_moved = 0;
    for (std::uint32_t index = 0; index < state.size(); ++index) {
      others_moved += knowledge.cells[index].is_telling() && state[index] != earlier[index] ? 1 : 0;
    }
    ranked.emplace_back(others_moved, steps);
  }
  std::ranges::sort(ranked);
  // Local variables cannot be seen, so more lengths are tried of what fills the stack or the heap.
  const bool is_gauge = knowledge.cells[cell].is_gauge();
  ranked.resize(std::min(ranked.size(), is_gauge ? most_cycles_of_a_gauge : most_cycles));
  std::vector<Cycle> cycles;
  for (const auto& [others_moved, steps] : ranked) {
    if (others_moved > ranked.front().first + 1) {
      break;
    }
    const std::uint32_t detours = detours_in(cell, history.last(steps + 1), knowledge);
    if (detours != 0) {
      cycles.push_back({cell, steps, detours});
    }
    if (detours == 0 || (is_gauge && steps <= most_cycles_of_a_gauge)) {
      cycles.push_back({cell, steps});
    }
  }
  return cycles;
}

}  // namespace avrhil::explore
