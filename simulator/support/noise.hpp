// Seeded noise. Recorded scenarios depend on these values, so they never change.
#pragma once

#include <cstdint>
#include <string_view>

namespace avrhil {

// A table of random numbers: looking at one entry, or at another stream, disturbs no other.
class Noise {
 public:
  explicit Noise(std::uint64_t seed) : key_(seed) {}

  // An independent table for one purpose: noise.stream("bounce").stream(name).
  Noise stream(std::string_view name) const {
    Noise noise(at(name.size()));
    for (const char letter : name) {
      noise = Noise(noise.at(static_cast<unsigned char>(letter)));
    }
    return noise;
  }

  std::uint64_t at(std::uint64_t index) const { return mix(mix(key_) + index * golden_ratio); }
  // From 0 up to, but not including, 1.
  double fraction_at(std::uint64_t index) const {
    return static_cast<double>(at(index) >> 11) * 0x1p-53;
  }

 private:
  static constexpr std::uint64_t golden_ratio = 0x9e3779b97f4a7c15;

  // SplitMix64's output function.
  static std::uint64_t mix(std::uint64_t value) {
    value += golden_ratio;
    value = (value ^ (value >> 30)) * 0xbf58476d1ce4e5b9;
    value = (value ^ (value >> 27)) * 0x94d049bb133111eb;
    return value ^ (value >> 31);
  }

  std::uint64_t key_;
};

}  // namespace avrhil
