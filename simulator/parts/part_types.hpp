// The table of every type of part.
#pragma once

#include <memory>

#include "simulator/parts/part.hpp"

namespace avrhil {

// Throws InputError for a type, terminal or setting that the table lacks.
std::unique_ptr<Part> make_part(const PartDescription& description, Surroundings& surroundings);

}  // namespace avrhil
