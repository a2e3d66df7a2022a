#include "harness/config/wokwi/part_kinds.hpp"

#include <charconv>

#include "simulator/support/error.hpp"

namespace avrhil::wokwi {
namespace {

constexpr int breadboard_columns = 63;
constexpr int rail_holes = 50;

bool is_number_up_to(std::string_view text, int most) {
  int number = 0;
  const char* end = text.data() + text.size();
  return std::from_chars(text.data(), end, number).ptr == end && number >= 1 && number <= most &&
         text.front() != '0';
}

// The holes "26t.a" to "26t.e" are the strip "26t", and "tp.1" to "tp.50" are the rail "tp".
std::optional<std::string> find_strip(const std::string& hole) {
  const auto dot = hole.find('.');
  if (dot == std::string::npos || dot < 2) {
    return std::nullopt;
  }
  const std::string strip = hole.substr(0, dot);
  const std::string place = hole.substr(dot + 1);
  const bool is_rail = strip == "tp" || strip == "tn" || strip == "bp" || strip == "bn";
  const bool is_column = (strip.back() == 't' || strip.back() == 'b') &&
                         is_number_up_to(strip.substr(0, dot - 1), breadboard_columns);
  const bool is_row = place.size() == 1 && place[0] >= 'a' && place[0] <= 'j';
  if ((is_rail && is_number_up_to(place, rail_holes)) || (is_column && is_row)) {
    return strip;
  }
  return std::nullopt;
}

}  // namespace

const std::string& Fitting::net(const std::string& pin) const {
  return netlist_.net_of(part_.id + ":" + pin);
}

bool Fitting::is_wired(const std::string& pin) const {
  return !netlist_.is_alone(part_.id + ":" + pin);
}

PartDescription& Fitting::add(const std::string& type, const Terminals& terminals,
                              const std::string& piece) {
  PartDescription description{.type = type,
                              .name = piece.empty() ? part_.id : part_.id + "." + piece,
                              .origin = part_.origin};
  for (const auto& [terminal, pin] : terminals) {
    description.nets[terminal] = net(pin);
  }
  return parts_.emplace_back(std::move(description));
}

std::optional<std::string> PartKind::find_contact(const std::string& pin) const {
  const std::string wanted = lower_case(pin);
  if (is_breadboard()) {
    return find_strip(wanted);
  }
  for (const std::string& own : pins) {
    if (lower_case(own) == wanted) {
      return own.substr(0, own.find('.'));
    }
  }
  return std::nullopt;
}

std::string PartKind::describe_pins() const {
  return is_breadboard() ? "holes such as 26t.e and 26b.f, and rails tp.1, tn.1, bp.1 and bn.1"
                         : list_choices(pins);
}

const PartKind* find_part_kind(const std::string& type) {
  for (const PartKind& kind : part_kinds()) {
    if (kind.type == type) {
      return &kind;
    }
  }
  return nullptr;
}

}  // namespace avrhil::wokwi
