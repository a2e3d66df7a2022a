// The table of every type of part.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "simulator/parts/part.hpp"

namespace avrhil {

struct PartType {
  std::string name;  // "led"
  std::vector<std::string> terminals;
  std::vector<std::string> settings;
  std::unique_ptr<Part> (*make)(const PartDescription&, Surroundings&);
};

// For a row of the table: {"led", {"anode", "cathode"}, {"colour"}, make_a<Led>}.
template <typename Kind>
std::unique_ptr<Part> make_a(const PartDescription& description, Surroundings& surroundings) {
  return std::make_unique<Kind>(description, surroundings);
}

const std::vector<PartType>& part_types();

// Throws InputError for a type, terminal or setting that the table lacks.
std::unique_ptr<Part> make_part(const PartDescription& description, Surroundings& surroundings);

}  // namespace avrhil
