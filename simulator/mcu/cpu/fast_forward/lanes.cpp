#include "simulator/mcu/cpu/fast_forward/lanes.hpp"

#include <algorithm>
#include <utility>

// The loader picks the version for the processor that it finds.
#if defined(__x86_64__) && defined(__GLIBC__) && !defined(__clang__)
#define AVRHIL_WIDEST_VECTORS [[gnu::target_clones("avx2", "default")]]
#else
#define AVRHIL_WIDEST_VECTORS
#endif

namespace avrhil::fast_forward {
namespace {

using Vector [[gnu::vector_size(lane_count), gnu::may_alias]] = std::uint8_t;

// A loop of a fixed length becomes vector code.
template <typename Number>
[[gnu::always_inline]] inline void fill(std::uint8_t* __restrict out, Number start, Number step,
                                        int shift) {
  static constexpr auto lane_numbers = []<std::size_t... lanes>(std::index_sequence<lanes...>) {
    return std::array<Number, lane_count>{lanes...};
  }
  (std::make_index_sequence<lane_count>());
  for (int lane = 0; lane < lane_count; ++lane) {
    out[lane] = static_cast<std::uint8_t>((start + step * lane_numbers[lane]) >> shift);
  }
}

AVRHIL_WIDEST_VECTORS void fill_all(const std::vector<Routine::RampByte>& ramps,
                                    std::int64_t first) {
  for (const auto& [out, ramp, byte] : ramps) {
    const int shift = ramp->shift + 8 * byte;
    if (shift <= 24) {
      fill<std::uint32_t>(out, ramp->unshifted_in(first), ramp->step, shift);
    } else {
      fill<std::uint64_t>(out, ramp->unshifted_in(first), ramp->step, shift);
    }
  }
}

AVRHIL_WIDEST_VECTORS void run_all(const std::vector<Step>& steps) {
  const auto lanes = [](const std::uint8_t* bytes) {
    return reinterpret_cast<const Vector*>(bytes);
  };
  for (const Step& step : steps) {
    Vector& out = *reinterpret_cast<Vector*>(step.out);
    if (step.operation == Operation::input) {
      out = Vector{} + *step.a;
    } else if (step.operation == Operation::carried) {
      std::memcpy(step.out + 1, step.b, lane_count - 1);
      *step.out = *step.a;
    } else {
      with_operation(
          step.operation, [&](auto known) __attribute__((always_inline)) {
            compute<known.value>(out, *lanes(step.a), *lanes(step.b), *lanes(step.c), step.k);
          });
    }
  }
}

}  // namespace

void Routine::fill_ramps(std::int64_t first) const {
  fill_all(ramps, first);
}

void Routine::interpret() const {
  run_all(steps);
}

Routine Lanes::link(const std::vector<Task>& tasks, const Sources& sources) {
  using enum Operation;
  Routine routine;
  std::vector<Step>& steps = routine.steps;
  steps.reserve(tasks.size());
  for (const Task& task : tasks) {
    std::uint8_t* const out = blocks_[task.out].lanes.data();
    switch (task.operation) {
      case constant:
        std::memset(out, static_cast<int>(task.source), lane_count);
        break;
      case input:
        steps.push_back({input, 0, out, &sources.at(task.source)});
        break;
      case steady_read:
        steps.push_back({input, 0, out, &sources.registers[task.source].value});
        break;
      case count_read:
      case counter_byte:
        routine.ramps.push_back({out, &sources.ramp_of(task), task.k});
        break;
      case carried:
        steps.push_back({carried, 0, out, &sources.at(task.source), of(task.a)});
        break;
      default:
        steps.push_back({task.operation, task.k, out, of(task.a), of(task.b), of(task.c)});
    }
  }
  return routine;
}

int Lanes::first_difference(Check check, int begin, int end) const {
  const std::uint8_t* const actual = of(check.actual);
  const std::uint8_t* const differing =
      std::mismatch(actual + begin, actual + end, of(check.wanted) + begin).first;
  return static_cast<int>(differing - actual);
}

}  // namespace avrhil::fast_forward
