// A large array of which little is used. Its pages cost nothing until they are touched.
#pragma once

#include <cstddef>
#include <cstdlib>
#include <new>
#include <span>
#include <type_traits>

namespace avrhil {

// Each item starts with all its bytes zero, whatever its initialisers say.
template <typename Item>
class ZeroedArray : public std::span<Item> {
  static_assert(std::is_trivially_copyable_v<Item>);

 public:
  explicit ZeroedArray(std::size_t size)
      : std::span<Item>(static_cast<Item*>(std::calloc(size, sizeof(Item))), size) {
    if (this->data() == nullptr) {
      throw std::bad_alloc();
    }
  }
  ~ZeroedArray() { std::free(static_cast<void*>(this->data())); }
  ZeroedArray(const ZeroedArray&) = delete;
  ZeroedArray& operator=(const ZeroedArray&) = delete;
};

}  // namespace avrhil
