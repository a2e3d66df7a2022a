#include "simulator/mcu/cpu/fast_forward/ranges.hpp"

#include <algorithm>

namespace avrhil::fast_forward {
namespace {

constexpr Range any_byte{0, 255};
constexpr Range any_bit{0, 1};

// The low byte of every number between two.
Range low_byte(std::int64_t low, std::int64_t high) {
  return low >> 8 == high >> 8 ? Range{static_cast<int>(low & 255), static_cast<int>(high & 255)}
                               : any_byte;
}

Range as_signed(Range range) {
  if (range.low < 128 && range.high >= 128) {
    return {-128, 127};
  }
  return {static_cast<std::int8_t>(range.low), static_cast<std::int8_t>(range.high)};
}

Range is_less(Range a, Range b, Range c) {
  return {a.high - b.low - c.low < 0 ? 1 : 0, a.low - b.high - c.high < 0 ? 1 : 0};
}

Range combine(const Task& task, Range a, Range b, Range c) {
  using enum Operation;
  if (a.is_exact() && b.is_exact() && c.is_exact()) {
    const int value = compute_byte(task.operation, a.low, b.low, c.low, task.k);
    return {value, value};
  }
  const int bound = a.high <= 1 && b.high <= 1 ? 1 : 255;
  switch (task.operation) {
    case add:
      return low_byte(a.low + b.low + c.low, a.high + b.high + c.high);
    case carry:
      return {(a.low + b.low + c.low) >> 8, (a.high + b.high + c.high) >> 8};
    case subtract:
      return low_byte(a.low - b.high - c.high, a.high - b.low - c.low);
    case borrow:
      return is_less(a, b, c);
    case signed_less:
      return is_less(as_signed(a), as_signed(b), c);
    case bit_and:
      return {0, std::min(a.high, b.high)};
    case bit_or:
      return {std::max(a.low, b.low), bound};
    case bit_xor:
      return {a.high < b.low || b.high < a.low ? 1 : 0, bound};
    case is_zero:
      return {0, a.low == 0 ? 1 : 0};
    case bit:
      return a.low >> task.k == a.high >> task.k ? Range{a.low >> task.k & 1, a.low >> task.k & 1}
                                                 : any_bit;
    case shift_right:
      return {a.low >> task.k, a.high >> task.k};
    default:
      return any_byte;
  }
}

// The low four bytes of a ramp's start and of its step decide the low four bytes of its values.
Range ramp_range(const Ramp& ramp, int byte, std::int64_t first, std::int64_t count) {
  const int shift = ramp.shift + 8 * byte;
  const std::int64_t start = static_cast<std::uint32_t>(ramp.unshifted_in(first));
  std::int64_t change = 0;
  if (byte >= 4 ||
      __builtin_mul_overflow(std::int64_t{static_cast<std::int32_t>(ramp.step)}, count - 1,
                             &change) ||
      change >= never) {
    return any_byte;
  }
  return low_byte(std::min(start, start + change) >> shift,
                  std::max(start, start + change) >> shift);
}

}  // namespace

Ranges::Ranges(const Plan& plan) : plan_(plan), ranges_(plan.slots) {
  std::vector<bool> is_wanted(plan.slots);
  for (const Check& check : plan.varying_checks) {
    is_wanted[check.actual] = is_wanted[check.wanted] = true;
  }
  for (const Task& task : plan.for_varying_checks) {
    is_wanted[task.a] = is_wanted[task.b] = is_wanted[task.c] = true;
  }
  for (const Task& task : plan.for_varying_checks) {
    is_wanted[task.out] = false;
  }
  for (std::size_t slot = 0; slot < plan.slots; ++slot) {
    if (is_wanted[slot]) {
      steady_slots_.push_back(static_cast<Slot>(slot));
    }
  }
}

bool Ranges::hold(const Lanes& steady, const Sources& sources, std::int64_t first,
                  std::int64_t count) {
  for (const Slot slot : steady_slots_) {
    ranges_[slot] = {*steady.of(slot), *steady.of(slot)};
  }
  for (const Task& task : plan_.for_varying_checks) {
    if (!is_source(task.operation)) {
      ranges_[task.out] = combine(task, ranges_[task.a], ranges_[task.b], ranges_[task.c]);
    } else if (task.operation != Operation::carried) {
      ranges_[task.out] = ramp_range(sources.ramp_of(task), task.k, first, count);
    }
  }
  return std::ranges::all_of(plan_.varying_checks, [this](Check check) {
    const Range actual = ranges_[check.actual];
    const Range wanted = ranges_[check.wanted];
    return actual.is_exact() && wanted.is_exact() && actual.low == wanted.low;
  });
}

}  // namespace avrhil::fast_forward
