// A part's settings and inputs, held to their ranges.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "simulator/parts/part_description.hpp"
#include "simulator/support/time.hpp"

namespace avrhil {

struct Range {
  double minimum;
  double maximum;
};

// Each throws InputError, naming the part and what is allowed.
double number_setting(const PartDescription& part, const std::string& key, double usual,
                      Range range);
int whole_setting(const PartDescription& part, const std::string& key, int usual, Range range);
Duration duration_setting(const PartDescription& part, const std::string& key, Duration usual);
// In lower case. The first choice is the usual one.
std::string choice_setting(const PartDescription& part, const std::string& key,
                           const std::vector<std::string>& choices);
// For a value that a script or a player gives: "position".
double checked_input(const PartDescription& part, std::string_view what, double value, Range range);

// "servo.arm", as a script writes it. It names the part's trace channel too.
std::string full_name(const PartDescription& part);

}  // namespace avrhil
