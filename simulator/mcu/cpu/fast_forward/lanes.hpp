// Evaluates a plan's tasks exactly, for consecutive iterations side by side: a lane for each.
#pragma once

#include <array>
#include <cstring>

#include "simulator/mcu/cpu/fast_forward/sources.hpp"

namespace avrhil::fast_forward {

inline constexpr int lane_count = 32;
static_assert(most_carried < lane_count);

// A task, with the addresses of all that it needs.
struct Step {
  Operation operation;  // a source that has no ramp is `carried`, or else `input`
  std::uint8_t k;
  std::uint8_t* out;
  const std::uint8_t* a;  // for a source, its one byte
  const std::uint8_t* b;  // for a carried value, the lanes that it follows
  const std::uint8_t* c;
  const Ramp* ramp;
};

// A list of tasks, ready to run.
struct Routine {
  using HostCode = void (*)(std::int64_t first);

  // Lane 0 is iteration `first`. A carried value is unknown there, unless that is iteration 0, so
  // results are right from `plan.carried` lanes further on.
  void run(std::int64_t first) const {
    if (!steps.empty()) {
      host_code != nullptr ? host_code(first) : interpret(first);
    }
  }
  void interpret(std::int64_t first) const;

  std::vector<Step> steps;
  HostCode host_code = nullptr;
};

// The lanes of each of a plan's slots.
class Lanes {
 public:
  explicit Lanes(std::size_t slots) : blocks_(slots) {}

  // The routine points into these lanes and into the sources.
  Routine link(const std::vector<Task>& tasks, const Sources& sources);

  const std::uint8_t* of(Slot slot) const { return blocks_[slot].lanes.data(); }
  bool all_hold(const std::vector<Check>& steady_checks) const {
    unsigned differences = 0;
    for (const Check check : steady_checks) {
      differences |= *of(check.actual) ^ *of(check.wanted);
    }
    return differences == 0;
  }
  // The first lane from `begin` on in which a check fails, or `end`.
  int first_failure(const std::vector<Check>& checks, int begin, int end) const {
    using Half [[gnu::vector_size(lane_count / 2), gnu::may_alias]] = std::uint64_t;
    Half low{};
    Half high{};
    for (const Check check : checks) {
      const auto* const actual = reinterpret_cast<const Half*>(of(check.actual));
      const auto* const wanted = reinterpret_cast<const Half*>(of(check.wanted));
      low |= actual[0] ^ wanted[0];
      high |= actual[1] ^ wanted[1];
    }
    if (const Half any = low | high; (any[0] | any[1]) == 0) {
      return end;
    }
    std::array<std::uint8_t, lane_count> differences{};
    std::memcpy(differences.data(), &low, sizeof low);
    std::memcpy(differences.data() + sizeof low, &high, sizeof high);
    int lane = begin;
    while (lane + 4 <= end && std::memcmp(&differences[lane], "\0\0\0", 4) == 0) {
      lane += 4;
    }
    while (lane < end && differences[lane] == 0) {
      ++lane;
    }
    return lane;
  }

 private:
  struct alignas(lane_count) Block {
    std::array<std::uint8_t, lane_count> lanes;
  };

  std::vector<Block> blocks_;
};

}  // namespace avrhil::fast_forward
