// Turns the linker's names back into those of the source.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace avrhil {

class SymbolNames {
 public:
  // "_ZN4Game4playEh.constprop.3" gives "Game::play".
  std::string readable(std::string_view symbol);

 private:
  // A short mangled name can stand for a huge one. Once this is spent, names stay mangled.
  std::ptrdiff_t bytes_left_ = 16 << 20;
};

// A name from an image, made fit for a message: bounded, UTF-8, and free of control characters.
std::string printable_name(std::string_view name);

}  // namespace avrhil
