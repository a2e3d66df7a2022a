// What a step has reached: code, the values that the firmware compares, and states of its
// variables.
#pragma once

#include <cstdint>
#include <map>
#include <set>
#include <unordered_set>
#include <vector>

#include "simulator/board/board.hpp"
#include "simulator/mcu/step_observer.hpp"

namespace avrhil::explore {

// Something that a board can be seen to do. Those of a group are of one variable, or one
// comparison.
struct Feature {
  enum class Kind : std::uint8_t { code, match, comparison, turn, variable, saved, buffer, state };

  Kind kind;
  std::uint32_t group;
  std::uint32_t detail;

  std::uint64_t number() const {
    return std::uint64_t{static_cast<std::uint8_t>(kind)} << 56 | std::uint64_t{group} << 32 |
           detail;
  }
  static Feature from(std::uint64_t number) {
    return {static_cast<Kind>(number >> 56), static_cast<std::uint32_t>(number >> 32 & 0xffffff),
            static_cast<std::uint32_t>(number)};
  }
};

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

// What the search knows of an image, and has seen of it so far.
struct Knowledge {
  Knowledge(const Image& image, const ChipFacts& chip);

  struct Span {
    std::uint32_t address;
    std::uint32_t size;
    bool may_be_time = false;
  };
  std::vector<bool> is_own;         // by flash word; all of them in an image without lines
  std::vector<bool> compares_text;  // likewise: strcmp and its kin
  std::vector<bool> executed;
  std::vector<Span> variables;
  std::unordered_set<std::uint64_t> features;
};

class Probe final : private StepObserver {
 public:
  Probe(Board& board, const Knowledge& knowledge) : board_(board), knowledge_(knowledge) {}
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
  // The features that neither the knowledge nor an earlier step has.
  std::vector<std::uint64_t> end_step();

  const std::set<Comparison>& comparisons() const { return comparisons_; }
  std::uint64_t instructions() const { return instructions_; }
  // The cycles that it had to step through.
  std::uint64_t stepped_cycles() const { return stepped_cycles_; }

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
  void note_range(const Chain& chain);
  void note_variables();
  void note_saved();

  Board& board_;
  const Knowledge& knowledge_;
  bool is_watching_ = false;
  std::size_t writes_seen_ = 0;
  std::uint64_t instructions_ = 0;
  std::uint64_t last_instruction_ = 0;
  std::uint64_t stepped_cycles_ = 0;
  std::string sent_;
  Chain chain_;        // a comparison of several bytes takes several instructions
  Chain subtraction_;  // the latest that nothing tested
  std::map<std::uint32_t, std::uint32_t> matches_in_a_row_;
  std::map<std::uint32_t, int> noted_at_;
  std::set<Comparison> comparisons_;
  std::unordered_set<std::uint64_t> seen_;
  std::vector<std::uint64_t> fresh_;
};

}  // namespace avrhil::explore
