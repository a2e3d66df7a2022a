// The rows of the part table for displays, sensors and the other parts of coursework.
#pragma once

#include "simulator/parts/part_types.hpp"

namespace avrhil {

std::vector<PartType> coursework_part_types();

}  // namespace avrhil
