#include "simulator/parts/settings.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "simulator/support/error.hpp"

namespace avrhil {
namespace {

bool holds(Range range, double value) {
  return value >= range.minimum && value <= range.maximum;
}

std::string out_of_range(const PartDescription& part, std::string_view what, double value,
                         Range range) {
  return fmt::format("\"{}\" of {} \"{}\" must be from {} to {}, not {}", what, part.type,
                     part.name, range.minimum, range.maximum, value);
}

}  // namespace

double number_setting(const PartDescription& part, const std::string& key, double usual,
                      Range range) {
  const double value = part.number(key).value_or(usual);
  if (!holds(range, value)) {
    throw InputError(part.origin, out_of_range(part, key, value, range));
  }
  return value;
}

int whole_setting(const PartDescription& part, const std::string& key, int usual, Range range) {
  const double value = number_setting(part, key, usual, range);
  if (value != std::floor(value)) {
    throw InputError(part.origin, fmt::format("\"{}\" of {} \"{}\" must be a whole number, not {}",
                                              key, part.type, part.name, value));
  }
  return static_cast<int>(value);
}

Duration duration_setting(const PartDescription& part, const std::string& key, Duration usual) {
  const double usual_ms = static_cast<double>(usual.count()) / 1e6;
  return Duration(std::llround(number_setting(part, key, usual_ms, {0, 60'000}) * 1e6));
}

std::string choice_setting(const PartDescription& part, const std::string& key,
                           const std::vector<std::string>& choices) {
  std::string choice = lower_case(part.text(key).value_or(choices.front()));
  if (std::find(choices.begin(), choices.end(), choice) == choices.end()) {
    throw InputError(part.origin,
                     fmt::format("\"{}\" of {} \"{}\" cannot be \"{}\"; the choices are {}", key,
                                 part.type, part.name, choice, list_choices(choices)));
  }
  return choice;
}

double checked_input(const PartDescription& part, std::string_view what, double value,
                     Range range) {
  if (!holds(range, value)) {
    throw InputError(out_of_range(part, what, value, range));
  }
  return value;
}

std::string full_name(const PartDescription& part) {
  return part.type + "." + part.name;
}

}  // namespace avrhil
