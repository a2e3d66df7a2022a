#include "harness/host/heap.hpp"

#include <malloc.h>

namespace avrhil {

std::size_t bytes_on_heap() {
  const auto heap = mallinfo2();
  return heap.uordblks + heap.hblkhd;
}

}  // namespace avrhil
