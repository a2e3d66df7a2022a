// Evaluates a plan's tasks exactly, for consecutive iterations side by side: a lane for each.
#pragma once

#include <algorithm>
#include <array>
#include <bit>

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
  using HostCode = std::int64_t (*)(std::int64_t first, std::int64_t until);

  // Lane 0 is iteration `first`. A carried value is unknown there, unless that is iteration 0, so
  // results are right from `plan.carried` lanes further on.
  // While the lanes end before iteration `until` and all of them pass the checks, host code moves
  // on by `stride` and runs again. Returns the iteration that is then in lane 0.
  std::int64_t run(std::int64_t first, std::int64_t until = 0) const {
    if (steps.empty()) {
      return first;
    }
    if (host_code != nullptr) {
      return host_code(first, until);
    }
    interpret(first);
    return first;
  }
  void interpret(std::int64_t first) const;

  std::vector<Step> steps;
  std::vector<Check> checks;
  int stride = lane_count;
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
    const std::array<std::uint64_t, 4> words{low[0], low[1], high[0], high[1]};
    std::uint64_t failures = 0;
    for (int index = 0; index < 4; ++index) {
      failures |= nonzero_bytes(words[index]) << 8 * index;
    }
    return std::min(end, begin + std::countr_zero(failures >> begin));
  }

 private:
  struct alignas(lane_count) Block {
    std::array<std::uint8_t, lane_count> lanes;
  };

  // A bit for each byte of the word, in their order in memory.
  static std::uint64_t nonzero_bytes(std::uint64_t word) {
    constexpr std::uint64_t low_bits = 0x7f7f7f7f7f7f7f7f;
    constexpr std::uint64_t gather =
        std::endian::native == std::endian::little ? 0x0102040810204080 : 0x8040201008040201;
    return (((((word & low_bits) + low_bits) | word) & ~low_bits) >> 7) * gather >> 56;
  }

  std::vector<Block> blocks_;
};

}  // namespace avrhil::fast_forward
