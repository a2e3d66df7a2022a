#include "simulator/support/time.hpp"

#include <algorithm>
#include <cmath>

namespace avrhil {
namespace {

std::int64_t nearest(double value) {
  constexpr auto most = static_cast<double>(never) / 2;
  return value >= most ? never : std::llround(std::max(value, -most));
}

}  // namespace

Cycles Clock::cycles(Duration duration) const {
  return nearest(static_cast<double>(duration.count()) * frequency_ / 1e9);
}

Duration Clock::duration(Cycles cycles) const {
  return Duration(nearest(static_cast<double>(cycles) * 1e9 / frequency_));
}

}  // namespace avrhil
