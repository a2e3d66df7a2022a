// Saves a program that is about to end the time of freeing something.
#pragma once

#include <list>
#include <utility>

namespace avrhil {

// The value is never destroyed. It stays reachable, so LeakSanitizer does not report it.
template <typename Value>
void leave_to_exit(Value value) {
  static auto* const left = new std::list<Value>;
  left->push_back(std::move(value));
}

}  // namespace avrhil
