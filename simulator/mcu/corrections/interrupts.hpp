// Interrupt requests as levels: one stands for as long as its flag and its enable bit are both set.
// simavr queues them as events instead, and so loses some and keeps others that were cancelled.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <functional>
#include <string>

namespace avrhil {

class Interrupts {
 public:
  explicit Interrupts(std::uint64_t& requested) : requested_(requested) { requested_ = 0; }

  // `name` is avr-libc's, less "_vect". `entered` does what the hardware does on entry.
  void connect(
      int vector, std::string name, std::function<void()> entered = [] {}) {
    vectors_.at(vector) = {std::move(name), std::move(entered)};
  }

  void request(int vector, bool is_requested) {
    requested_ = (requested_ & ~(1ULL << vector)) | static_cast<std::uint64_t>(is_requested)
                                                        << vector;
  }

  int take() {
    const int vector = std::countr_zero(requested_);
    vectors_[vector].entered();
    return vector;
  }

  const std::string& name(int vector) const { return vectors_[vector].name; }

 private:
  struct Vector {
    std::string name;
    std::function<void()> entered;
  };

  std::uint64_t& requested_;
  std::array<Vector, 64> vectors_;
};

}  // namespace avrhil
