#include "simulator/image/variable_tables.hpp"

#include <algorithm>
#include <cstring>
#include <map>

#include "simulator/image/dwarf_reading.hpp"
#include "simulator/image/symbol_names.hpp"

namespace avrhil {
namespace {

using Kind = DataType::Kind;

constexpr int deepest_type = 60;
constexpr std::size_t most_entries = 100'000;
constexpr std::uint64_t largest_size = 1 << 24;
constexpr std::size_t longest_scope = 256;
constexpr std::size_t most_dimensions = 8;

std::string name_of(Dwarf_Die& entry) {
  const char* name = string_attribute(entry, DW_AT_name);
  return printable_name(name != nullptr ? name : "").substr(0, longest_scope);
}

bool follow(Dwarf_Die& entry, unsigned name, Dwarf_Die& target) {
  Dwarf_Attribute attribute;
  return dwarf_formref_die(dwarf_attr_integrate(&entry, name, &attribute), &target) != nullptr;
}

std::uint32_t bounded(std::uint64_t size) {
  return static_cast<std::uint32_t>(size <= largest_size ? size : 0);
}

// What --gc-sections removed stays in the tables, at address 0.
std::optional<std::uint32_t> fixed_address(Dwarf_Die& entry) {
  Dwarf_Attribute attribute;
  Dwarf_Block place{};
  std::uint32_t address = 0;
  if (dwarf_formblock(dwarf_attr(&entry, DW_AT_location, &attribute), &place) == 0 &&
      place.length == 1 + sizeof address && place.data[0] == DW_OP_addr) {
    std::memcpy(&address, place.data + 1, sizeof address);
  }
  return address != 0 ? std::optional(address) : std::nullopt;
}

// GCC writes: dup, deref, a constant, minus, deref, plus.
std::optional<std::uint32_t> place_in_virtual_table(Dwarf_Die& entry) {
  Dwarf_Attribute attribute;
  Dwarf_Op* operations = nullptr;
  std::size_t count = 0;
  if (dwarf_attr(&entry, DW_AT_data_member_location, &attribute) == nullptr ||
      dwarf_getlocation(&attribute, &operations, &count) != 0 || count != 6 ||
      operations[1].atom != DW_OP_deref || operations[3].atom != DW_OP_minus) {
    return std::nullopt;
  }
  const Dwarf_Op& constant = operations[2];
  const bool is_literal = constant.atom >= DW_OP_lit0 && constant.atom <= DW_OP_lit31;
  return bounded(is_literal ? constant.atom - DW_OP_lit0 : constant.number);
}

// DWARF 2 gives it as an expression.
std::optional<std::uint32_t> member_offset(Dwarf_Die& entry) {
  Dwarf_Attribute attribute;
  Dwarf_Word offset = 0;
  Dwarf_Op* operations = nullptr;
  std::size_t count = 0;
  if (dwarf_attr(&entry, DW_AT_data_member_location, &attribute) == nullptr ||
      dwarf_formudata(&attribute, &offset) == 0) {
    return bounded(offset);
  }
  if (dwarf_getlocation(&attribute, &operations, &count) == 0 && count == 1 &&
      operations[0].atom == DW_OP_plus_uconst) {
    return bounded(operations[0].number);
  }
  return std::nullopt;
}

class VariableReader {
 public:
  bool read_unit(Dwarf_Die& unit) {
    steps_left_ -= 100;
    if (dwarf_getsrcfiles(&unit, &files_, nullptr) != 0) {
      files_ = nullptr;
    }
    read_scope(unit, "", false, 0);
    return steps_left_ > 0;
  }

  // C++ describes a class only in the file that has its table of virtual functions.
  VariableTables finish() {
    for (const auto& [index, name] : incomplete_) {
      if (const auto whole = records_.find(name); whole != records_.end()) {
        steps_left_ -= static_cast<long>(tables_.types[whole->second].members.size());
        tables_.types[index] = tables_.types[steps_left_ > 0 ? whole->second : 0];
      }
    }
    return std::move(tables_);
  }

 private:
  template <typename Visit>
  void for_each_child(Dwarf_Die& parent, const Visit& visit) {
    Dwarf_Die entry;
    if (steps_left_ <= 0 || dwarf_child(&parent, &entry) != 0) {
      return;
    }
    do {
      visit(entry, dwarf_tag(&entry));
    } while (go_to_sibling(entry, steps_left_));
  }

  void read_scope(Dwarf_Die& parent, const std::string& scope, bool is_in_function, int nesting) {
    for_each_child(parent, [&](Dwarf_Die& entry, int tag) {
      const bool is_function = tag == DW_TAG_subprogram || tag == DW_TAG_inlined_subroutine;
      if (tag == DW_TAG_variable) {
        read_variable(entry, scope, is_in_function);
      } else if (nesting < deepest_type && dwarf_haschildren(&entry) > 0 &&
                 (is_function || tag == DW_TAG_lexical_block || tag == DW_TAG_namespace ||
                  tag == DW_TAG_structure_type || tag == DW_TAG_class_type)) {
        const std::string name = name_of(entry);
        const bool adds_name = !name.empty() && scope.size() < longest_scope;
        const std::string outer = tag == DW_TAG_inlined_subroutine ? "" : scope;
        read_scope(entry, adds_name ? outer + name + "::" : outer, is_in_function || is_function,
                   nesting + 1);
      }
    });
  }

  void read_variable(Dwarf_Die& entry, const std::string& scope, bool is_in_function) {
    const std::string name = name_of(entry);
    const bool is_declaration = dwarf_hasattr(&entry, DW_AT_declaration) != 0 &&
                                dwarf_hasattr(&entry, DW_AT_const_value) == 0;
    if (name.empty() || is_declaration || tables_.variables.size() == most_entries) {
      return;
    }
    steps_left_ -= 4;
    DeclaredVariable variable{scope + name, "", 0, fixed_address(entry)};
    variable.is_local = is_in_function && !variable.address;
    variable.line = static_cast<int>(bounded(number_attribute(entry, DW_AT_decl_line)));
    Dwarf_Attribute attribute;
    Dwarf_Word file = 0;
    if (variable.address && files_ != nullptr &&
        dwarf_formudata(dwarf_attr_integrate(&entry, DW_AT_decl_file, &attribute), &file) == 0 &&
        file != 0) {
      const char* path = dwarf_filesrc(files_, file, nullptr, nullptr);
      variable.file = printable_name(path != nullptr ? path : "");
    }
    variable.type = variable.address ? type_of(entry, 0) : 0;
    tables_.variables.push_back(std::move(variable));
  }

  std::size_t add(DataType type) {
    tables_.types.push_back(std::move(type));
    return tables_.types.size() - 1;
  }

  std::size_t type_of(Dwarf_Die& owner, int nesting) {
    Dwarf_Die entry;
    steps_left_ -= 4;
    if (steps_left_ <= 0 || nesting > deepest_type || tables_.types.size() >= most_entries ||
        !follow(owner, DW_AT_type, entry) || dwarf_peel_type(&entry, &entry) != 0) {
      return 0;
    }
    const auto [known, is_new] = indexes_.try_emplace(entry.addr, tables_.types.size());
    const std::size_t index = known->second;
    if (is_new) {
      // A member may point back at it, and need its size.
      add({.size = bounded(number_attribute(entry, DW_AT_byte_size))});
      DataType type = read_type(entry, index, nesting + 1);
      tables_.types[index] = std::move(type);
    }
    return index;
  }

  DataType read_type(Dwarf_Die& entry, std::size_t index, int nesting) {
    DataType type = tables_.types[index];
    const Dwarf_Word encoding = number_attribute(entry, DW_AT_encoding);
    switch (dwarf_tag(&entry)) {
      case DW_TAG_base_type:
        type.is_signed = encoding == DW_ATE_signed || encoding == DW_ATE_signed_char ||
                         encoding == DW_ATE_signed_fixed;
        type.kind = encoding == DW_ATE_float     ? Kind::floating
                    : encoding == DW_ATE_boolean ? Kind::boolean
                                                 : Kind::integer;
        return type;
      case DW_TAG_enumeration_type:
        return read_enumeration(entry, std::move(type));
      case DW_TAG_pointer_type:
      case DW_TAG_reference_type:
      case DW_TAG_rvalue_reference_type:
        // One with an address space reads flash, which is not followed.
        type.kind = Kind::pointer;
        type.size = type.size != 0 ? type.size : 2;
        type.element =
            dwarf_hasattr(&entry, DW_AT_address_class) != 0 ? 0 : type_of(entry, nesting);
        type.is_reference = dwarf_tag(&entry) != DW_TAG_pointer_type;
        return type;
      case DW_TAG_array_type:
        return read_array(entry, nesting);
      case DW_TAG_structure_type:
      case DW_TAG_class_type:
      case DW_TAG_union_type:
        if (dwarf_hasattr(&entry, DW_AT_declaration) != 0) {
          incomplete_.emplace_back(index, name_of(entry));
          return type;
        }
        records_.try_emplace(name_of(entry), index);
        return read_record(entry, std::move(type), nesting);
      default:
        return type;
    }
  }

  // GCC gives only a negative value a signed form.
  DataType read_enumeration(Dwarf_Die& entry, DataType type) {
    type.kind = Kind::integer;
    for_each_child(entry, [&](Dwarf_Die& child, int tag) {
      Dwarf_Attribute attribute;
      if (tag != DW_TAG_enumerator ||
          dwarf_attr(&child, DW_AT_const_value, &attribute) == nullptr) {
        return;
      }
      auto value = static_cast<Dwarf_Sword>(number_attribute(child, DW_AT_const_value));
      if (dwarf_whatform(&attribute) == DW_FORM_sdata) {
        dwarf_formsdata(&attribute, &value);
      }
      steps_left_ -= 4;
      type.is_signed = type.is_signed || value < 0;
      type.enumerators.emplace_back(name_of(child), value);
    });
    return type;
  }

  DataType read_array(Dwarf_Die& entry, int nesting) {
    std::vector<std::uint64_t> lengths;
    for_each_child(entry, [&](Dwarf_Die& child, int tag) {
      if (tag == DW_TAG_subrange_type && lengths.size() < most_dimensions) {
        lengths.push_back(bounded(dwarf_hasattr(&child, DW_AT_upper_bound) != 0
                                      ? number_attribute(child, DW_AT_upper_bound) + 1
                                      : number_attribute(child, DW_AT_count)));
      }
    });
    DataType type{.kind = Kind::array, .element = type_of(entry, nesting)};
    while (!lengths.empty()) {
      type.size = bounded(lengths.back() * tables_.types[type.element].size);
      lengths.pop_back();
      if (!lengths.empty()) {
        type.element = add(type);
      }
    }
    return type;
  }

  DataType read_record(Dwarf_Die& entry, DataType type, int nesting) {
    type.kind = Kind::record;
    type.name = name_of(entry);
    for_each_child(entry, [&](Dwarf_Die& child, int tag) {
      if ((tag != DW_TAG_member && tag != DW_TAG_inheritance) ||
          dwarf_hasattr(&child, DW_AT_declaration) != 0 ||
          dwarf_hasattr(&child, DW_AT_artificial) != 0) {
        return;
      }
      const bool is_virtual = number_attribute(child, DW_AT_virtuality) != 0;
      const std::optional<std::uint32_t> offset =
          is_virtual ? place_in_virtual_table(child) : member_offset(child);
      const Dwarf_Word bits = number_attribute(child, DW_AT_bit_size);
      Dwarf_Word position = number_attribute(child, DW_AT_data_bit_offset);
      // The older form counts from the highest bit of a storage unit, and may be negative.
      if (dwarf_hasattr(&child, DW_AT_bit_offset) != 0) {
        position = 8 * number_attribute(child, DW_AT_byte_size) - bits -
                   number_attribute(child, DW_AT_bit_offset);
      }
      if (offset && bits <= 64 && position <= largest_size) {
        type.members.push_back({name_of(child), type_of(child, nesting),
                                *offset + static_cast<std::uint32_t>(position / 8),
                                static_cast<std::uint8_t>(position % 8),
                                static_cast<std::uint8_t>(bits), is_virtual});
      }
    });
    return type;
  }

  long steps_left_ = 2'000'000;
  VariableTables tables_;
  Dwarf_Files* files_ = nullptr;
  std::map<const void*, std::size_t> indexes_;
  std::map<std::string, std::size_t> records_;
  std::vector<std::pair<std::size_t, std::string>> incomplete_;
};

}  // namespace

// An array of no elements shares its address with the next variable, and so does avr-libc's name
// for the whole EEPROM.
const DeclaredVariable* VariableTables::variable_at(std::uint32_t address) const {
  const DeclaredVariable* found = nullptr;
  for (const DeclaredVariable& variable : variables) {
    if (variable.address == address && variable.name != "__eeprom" &&
        (found == nullptr || types[found->type].size == 0)) {
      found = &variable;
    }
  }
  return found;
}

VariableTables read_variable_tables(const ElfFile& file) {
  VariableReader reader;
  for_each_unit(file, [&](Dwarf_Die& unit) { return reader.read_unit(unit); });
  return reader.finish();
}

}  // namespace avrhil
