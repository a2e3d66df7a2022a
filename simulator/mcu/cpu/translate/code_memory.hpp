// Room for host code, no page of which is ever both writable and executable.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>

namespace avrhil::translate {

#ifdef __x86_64__
inline constexpr bool host_is_served = true;
#else
inline constexpr bool host_is_served = false;
#endif

class CodeMemory {
 public:
  // Returns how many bytes it has written.
  using Writer = std::function<std::size_t(std::span<std::uint8_t> room)>;

  explicit CodeMemory(std::size_t capacity);
  ~CodeMemory();
  CodeMemory(const CodeMemory&) = delete;
  CodeMemory& operator=(const CodeMemory&) = delete;

  std::size_t used() const { return used_; }
  std::size_t room() const { return memory_.size() - used_; }
  // False if the host denies the memory. No code in it may be run after that.
  bool append(const Writer& write);
  // The next code takes the place of all but the first `bytes`.
  void keep_only(std::size_t bytes) { used_ = bytes; }

 private:
  std::span<std::uint8_t> memory_;
  std::size_t used_ = 0;
  std::size_t executable_ = 0;  // whole pages, from the start; the rest is writable
};

}  // namespace avrhil::translate
