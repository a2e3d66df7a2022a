// How much memory this process has allocated.
#pragma once

#include <cstddef>

namespace avrhil {

std::size_t bytes_on_heap();

}  // namespace avrhil
