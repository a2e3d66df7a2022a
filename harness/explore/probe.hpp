// What a step has reached: code, the values that the firmware compares, and states of its
// variables.
#pragma once

#include <cstdint>
#include <map>
#include <set>
#include <unordered_set>
#include <vector>

#include "harness/explore/state.hpp"
#include "simulator/mcu/step_observer.hpp"

namespace avrhil::explore {

// Two values that differed.
struct Comparison {
  std::uint32_t seen;
  std::uint32_t wanted;  // a constant, where one of them is
  std::uint32_t bytes;
  // What tells how likely it is to be about an input.
  bool is_own = false;
  bool is_constant = false;
  bool follows_match = false;  // as the next letter of a string does, or one after its end

  // NOLINTNEXTLINE(modernize-use-nullptr): clang-tidy 14 misreads the comparison with 0
  auto operator<=>(const Comparison&) const = default;
};

// Two strings that were given to strcmp or its kin.
using TextComparison = std::pair<std::string, std::string>;

class Probe final : private StepObserver {
 public:
  // `history` has the states after the last steps on the way here.
  Probe(Board& board, const Knowledge& knowledge, std::vector<State> history)
      : board_(board), knowledge_(knowledge), history_(std::move(history)) {}
  ~Probe() override;
  Probe(const Probe&) = delete;
  Probe& operator=(const Probe&) = delete;

  // `sent` is what has been typed.
  void begin_step(std::string_view sent);
  // Starts to watch comparisons. That is slow, so tend() ends it after so many instructions.
  void watch(std::uint64_t most_instructions);
  void tend();
  // These tell whether it is new.
  bool note(const Feature& feature);
  bool note_code();
  // In a wait: whether a telling cell has changed since the last call, or the start of the step.
  // What a wait does to a cell shows whether it is restless.
  bool has_changed();
  // Whether the state is new in more than its sum.
  bool is_in_new_state() const;
  // The features that neither the knowledge nor an earlier step has.
  std::vector<std::uint64_t> end_step();
  // Of the step that has ended with these features.
  std::vector<Cycle> cycles(const std::vector<std::uint64_t>& features) const;

  const State& state() const { return history_.back(); }
  const std::set<Comparison>& comparisons() const { return comparisons_; }
  const std::vector<TextComparison>& text_comparisons() const { return text_comparisons_; }
  std::uint64_t instructions() const { return instructions_; }

 private:
  struct Chain {
    std::uint32_t address = 0;
    Comparison values{};
    bool subtracts = false;
  };

  void stepped(const CpuStep& step, const std::uint8_t* registers) override;
  bool may_skip(Lap /*lap*/) override { return true; }
  void skipped(Lap /*lap*/, std::uint64_t /*times*/) override {}

  void stop_watching();
  void note_comparison(const Chain& chain);
  void note_texts(bool is_second_in_flash, const std::uint8_t* registers);
  void note_range(const Chain& chain);
  void note_state();
  std::uint64_t milliseconds() const;
  void note_saved();

  Board& board_;
  const Knowledge& knowledge_;
  std::vector<State> history_;
  State in_wait_;
  std::map<std::uint32_t, std::uint64_t> changes_in_wait_;  // of each cell
  std::uint64_t step_began_at_ = 0;
  bool is_watching_ = false;
  std::size_t writes_seen_ = 0;
  std::uint64_t instructions_ = 0;
  std::uint64_t last_instruction_ = 0;
  std::string sent_;
  Chain chain_;        // a comparison of several bytes takes several instructions
  Chain subtraction_;  // the latest that nothing tested
  std::map<std::uint32_t, std::uint32_t> matches_in_a_row_;
  std::map<std::uint32_t, int> noted_at_;
  std::set<Comparison> comparisons_;
  std::vector<TextComparison> text_comparisons_;
  std::unordered_set<std::uint64_t> seen_;
  std::vector<std::uint64_t> fresh_;
};

}  // namespace avrhil::explore
