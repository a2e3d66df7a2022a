#include "simulator/mcu/cpu/fast_forward/lanes.hpp"

#include <cstring>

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
[[gnu::always_inline]] inline void fill(std::uint8_t* __restrict out, Number number, Number step,
                                        int shift) {
  for (int lane = 0; lane < lane_count; ++lane) {
    out[lane] = static_cast<std::uint8_t>(number >> shift);
    number += step;
  }
}

AVRHIL_WIDEST_VECTORS void run_all(const std::vector<Step>& steps, std::int64_t first) {
  const auto lanes = [](const std::uint8_t* bytes) {
    return reinterpret_cast<const Vector*>(bytes);
  };
  for (const Step& step : steps) {
    Vector& out = *reinterpret_cast<Vector*>(step.out);
    if (!is_source(step.operation)) {
      with_operation(
          step.operation, [&](auto known) __attribute__((always_inline)) {
            compute<known.value>(out, *lanes(step.a), *lanes(step.b), *lanes(step.c), step.k);
          });
    } else if (step.operation == Operation::input) {
      out = Vector{} + *step.a;
    } else if (const Ramp* ramp = step.ramp) {
      const int shift = ramp->shift + 8 * step.k;
      step.k < 4 ? fill<std::uint32_t>(step.out, ramp->unshifted_in(first), ramp->step, shift)
                 : fill<std::uint64_t>(step.out, ramp->unshifted_in(first), ramp->step, shift);
    } else {
      std::memcpy(step.out + 1, step.b, lane_count - 1);
      *step.out = *step.a;
    }
  }
}

}  // namespace

void Routine::interpret(std::int64_t first) const {
  run_all(steps, first);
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
        steps.push_back(
            {.operation = task.operation, .k = task.k, .out = out, .ramp = &sources.ramp_of(task)});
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

}  // namespace avrhil::fast_forward
