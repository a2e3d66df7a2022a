// A whole number of a stored JSON file. The library would convert any number without a check.
#pragma once

#include <cstdint>
#include <string>
#include <utility>

#include "simulator/support/error.hpp"

namespace avrhil {

template <typename Whole, typename Json>
Whole whole_number_in(const Json& json) {
  const bool fits =
      json.is_number_unsigned()
          ? std::in_range<Whole>(json.template get<std::uint64_t>())
          : json.is_number_integer() && std::in_range<Whole>(json.template get<std::int64_t>());
  if (!fits) {
    throw InputError((json.is_number() ? json.dump() : "a value") +
                     " is not a whole number that its field can hold");
  }
  return json.template get<Whole>();
}

}  // namespace avrhil
