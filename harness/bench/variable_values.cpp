#include "harness/bench/variable_values.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>

#include "harness/bench/units.hpp"
#include "simulator/support/error.hpp"

namespace avrhil {
namespace {

using Kind = DataType::Kind;

constexpr std::size_t most_values = 300'000;
constexpr int deepest_nesting = 32;

int width_of(const VariablePlace& place) {
  if (place.size == 0 || place.size > sizeof(std::uint64_t)) {
    throw InputError(
        fmt::format("variable {} has {} bytes, too many for an integer; use firmware.bytes",
                    quote(place.path), place.size));
  }
  return place.bits != 0 ? place.bits : 8 * static_cast<int>(place.size);
}

std::uint64_t mask_of(int width) {
  return ~std::uint64_t{0} >> (64 - width);
}

std::uint64_t all_bits(const Board& board, const VariablePlace& place) {
  const std::string bytes = read_bytes(board, place);
  std::uint64_t bits = 0;
  for (auto byte = bytes.rbegin(); byte != bytes.rend(); ++byte) {
    bits = bits << 8 | static_cast<std::uint8_t>(*byte);
  }
  return bits;
}

class ValueReader {
 public:
  explicit ValueReader(const Board& board) : board_(board) {}

  Param read(const VariablePlace& place, int nesting) {
    if (nesting > deepest_nesting || ++values_ > most_values) {
      throw InputError(fmt::format("{} lies too deep, or among more than {} values; read a part",
                                   quote(place.path), most_values));
    }
    const DataType& type = place.type();
    if (type.kind == Kind::array) {
      ParamList elements;
      for (std::uint32_t index = 0; index < place.length(); ++index) {
        elements.push_back(read(place.element(index), nesting + 1));
      }
      return {std::move(elements)};
    }
    if (type.kind == Kind::record) {
      Params members;
      open_records_.emplace_back(place.address, place.type_index);
      for (const auto& [name, member] : place.members(board_)) {
        if (has_value(member)) {
          members.push_back({name, read(member.referent(board_), nesting + 1)});
        }
      }
      open_records_.pop_back();
      return {std::move(members)};
    }
    const std::int64_t bits = read_integer(board_, place, type.is_signed);
    if (type.kind == Kind::floating) {
      return {place.size == sizeof(float)
                  ? double{std::bit_cast<float>(static_cast<std::uint32_t>(bits))}
                  : std::bit_cast<double>(bits)};
    }
    return type.kind == Kind::boolean ? Param{bits != 0} : Param{bits};
  }

 private:
  // A reference may be unbound as yet, or lead back to an object that holds it.
  bool has_value(const VariablePlace& member) const {
    const DataType& type = member.type();
    if (!type.is_reference) {
      return type.kind != Kind::unknown;
    }
    const auto address = static_cast<std::uint32_t>(all_bits(board_, member));
    const DataType& target = member.tables->types[type.element];
    return address != 0 && target.kind != Kind::unknown && target.size > 0 &&
           std::ranges::count(open_records_, std::pair(address, type.element)) == 0;
  }

  const Board& board_;
  std::vector<std::pair<std::uint32_t, std::size_t>> open_records_;
  std::size_t values_ = 0;
};

// Of the whole place, or the bits of a bit-field.
struct Change {
  VariablePlace place;
  std::string bytes;
  std::uint64_t bits = 0;
};

[[noreturn]] void refuse_value(const VariablePlace& place, const std::string& wanted) {
  throw InputError(fmt::format("{} takes {}", quote(place.path), wanted));
}

std::optional<double> number_of(const Param& value) {
  if (const auto* whole = std::get_if<std::int64_t>(&value.value)) {
    return static_cast<double>(*whole);
  }
  const auto* number = std::get_if<double>(&value.value);
  return number != nullptr ? std::optional(*number) : std::nullopt;
}

std::uint64_t float_bits(const VariablePlace& place, const Param& value) {
  const std::optional<double> number = number_of(value);
  const bool is_short = width_of(place) == 32;
  if (!number || (is_short && std::isfinite(*number) &&
                  std::abs(*number) > std::numeric_limits<float>::max())) {
    refuse_value(place, "a number that a float can hold");
  }
  return is_short ? std::bit_cast<std::uint32_t>(static_cast<float>(*number))
                  : std::bit_cast<std::uint64_t>(*number);
}

std::optional<std::int64_t> integer_of(const VariablePlace& place, const Param& value) {
  if (const auto* whole = std::get_if<std::int64_t>(&value.value)) {
    return *whole;
  }
  if (const auto* flag = std::get_if<bool>(&value.value)) {
    return *flag ? 1 : 0;
  }
  const auto* name = std::get_if<std::string>(&value.value);
  if (name != nullptr && !place.type().enumerators.empty()) {
    std::vector<std::string> names;
    for (const auto& [its_name, number] : place.type().enumerators) {
      if (its_name == *name) {
        return number;
      }
      names.push_back(its_name);
    }
    refuse_value(place,
                 fmt::format("a number or one of {}, not {}", list_choices(names), quote(*name)));
  }
  // With no type, it may be meant for a float.
  const std::optional<double> number = number_of(value);
  if (number && place.type().kind == Kind::unknown) {
    refuse_value(place,
                 "only an integer, since the image does not give its type; build it with "
                 "-gdwarf-4");
  }
  const bool is_whole = number && std::abs(*number) < 0x1p63 && *number == std::floor(*number);
  return is_whole ? std::optional(static_cast<std::int64_t>(*number)) : std::nullopt;
}

std::uint64_t integer_bits(const VariablePlace& place, const Param& value) {
  const DataType& type = place.type();
  const int width = width_of(place);
  const auto all = static_cast<std::int64_t>(mask_of(std::min(width, 63)));
  const auto half = static_cast<std::int64_t>(mask_of(width) / 2);
  // A bare name reads as unsigned, and what was read can be written.
  const std::int64_t least =
      type.is_signed || type.kind == Kind::unknown || width == 64 ? -half - 1 : 0;
  const std::int64_t most = type.kind == Kind::boolean         ? 1
                            : type.is_signed && !place.is_bare ? half
                                                               : all;
  const std::optional<std::int64_t> number = integer_of(place, value);
  if (!number || *number < least || *number > most) {
    refuse_value(place, fmt::format("a whole number from {} to {}{}", least, most,
                                    number ? fmt::format(", not {}", *number) : ""));
  }
  return static_cast<std::uint64_t>(*number);
}

void plan_text(const VariablePlace& place, std::string text, std::vector<Change>& changes) {
  if (text.size() < place.size && place.type().kind == Kind::array) {
    text += '\0';
  }
  if (text.empty() || text.size() > place.size) {
    refuse_value(place, fmt::format("from 1 to {} bytes, not {}", place.size, text.size()));
  }
  changes.push_back({place, std::move(text)});
}

void plan(const Board& board, const VariablePlace& place, const Param& value,
          std::vector<Change>& changes) {
  const Kind kind = place.type().kind;
  const auto* text = std::get_if<std::string>(&value.value);
  const auto* list = std::get_if<ParamList>(&value.value);
  const auto* fields = std::get_if<Params>(&value.value);
  const bool is_compound = kind == Kind::array || kind == Kind::record;
  if (text != nullptr && (is_compound || kind == Kind::unknown)) {
    plan_text(place, *text, changes);
  } else if (kind == Kind::array && list != nullptr && list->size() <= place.length()) {
    for (std::uint32_t index = 0; index < list->size(); ++index) {
      plan(board, place.element(index), (*list)[index], changes);
    }
  } else if (kind == Kind::record && fields != nullptr) {
    for (const auto& [name, field] : *fields) {
      plan(board, place.member(board, name), field, changes);
    }
  } else if (is_compound && !(place.is_bare && number_of(value))) {
    refuse_value(place, kind == Kind::record
                            ? "a table of its members"
                            : fmt::format("a list of up to {} values", place.length()));
  } else {
    changes.push_back(
        {place, "",
         kind == Kind::floating ? float_bits(place, value) : integer_bits(place, value)});
  }
}

}  // namespace

std::int64_t read_integer(const Board& board, const VariablePlace& place, bool is_signed) {
  const int width = width_of(place);
  const std::uint64_t bits = all_bits(board, place) >> place.first_bit & mask_of(width);
  const bool is_negative = is_signed && bits >> (width - 1) != 0;
  return static_cast<std::int64_t>(is_negative ? bits | ~mask_of(width) : bits);
}

Param read_value(const Board& board, const VariablePlace& place) {
  return ValueReader(board).read(place, 0);
}

void write_value(Board& board, const VariablePlace& place, const Param& value) {
  std::vector<Change> changes;
  plan(board, place, value, changes);
  for (Change& change : changes) {
    if (change.bytes.empty()) {
      const std::uint64_t mask = mask_of(width_of(change.place)) << change.place.first_bit;
      const std::uint64_t bits =
          (all_bits(board, change.place) & ~mask) | (change.bits << change.place.first_bit & mask);
      for (std::uint32_t offset = 0; offset < change.place.size; ++offset) {
        change.bytes += static_cast<char>(bits >> 8 * offset);
      }
    }
    write_bytes(board, change.place, change.bytes);
  }
}

}  // namespace avrhil
