// Every type of part that avrhil has.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "simulator/parts/part.hpp"
#include "simulator/parts/part_spec.hpp"

namespace avrhil {

const std::vector<std::shared_ptr<const PartSpec>>& catalogue();
// Only the types of these parts and those with a standing global, which are quicker to make.
std::vector<std::shared_ptr<const PartSpec>> catalogue_for(
    const std::vector<PartDescription>& parts);

// The description's own, or else the catalogue's. Null for a type that it lacks.
const PartSpec* find_spec(const PartDescription& description);
// The same, but it throws InputError with the choices.
const PartSpec& spec_of(const PartDescription& description);

// Throws InputError for a type, a terminal or a setting that does not fit the spec.
std::unique_ptr<Part> make_part(const PartDescription& description, Surroundings& surroundings);

}  // namespace avrhil
