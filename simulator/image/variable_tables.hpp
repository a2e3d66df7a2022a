// What DWARF says about variables and their types, as plain tables.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

namespace avrhil {

class ElfFile;

struct DataType {
  enum class Kind : std::uint8_t { unknown, integer, boolean, floating, pointer, array, record };

  struct Member {
    std::string name;  // empty for a base class, and for a struct or union that has no name
    std::size_t type;
    std::uint32_t offset;
    std::uint8_t first_bit = 0;  // of a bit-field, from the lowest of the byte at `offset`
    std::uint8_t bits = 0;
    // Of a virtual base class. Its offset is stored `offset` bytes before the virtual functions.
    bool is_virtual = false;
  };

  Kind kind = Kind::unknown;
  std::uint32_t size = 0;  // 0 for an array of unknown length
  bool is_signed = false;
  std::size_t element = 0;  // of an array or a pointer
  std::vector<Member> members;
  std::vector<std::pair<std::string, std::int64_t>> enumerators;
  bool is_reference = false;  // of a pointer
  std::string name;           // of a record
};

struct DeclaredVariable {
  std::string name;  // with its namespace, class or function: "loop::count"
  std::string file;
  std::size_t type;
  std::optional<std::uint32_t> address;  // in the linker's one space; none if it has no fixed place
  bool is_local = false;
  int line = 0;
};

struct VariableTables {
  std::vector<DataType> types{DataType()};  // the first is the unknown one
  std::vector<DeclaredVariable> variables;

  const DeclaredVariable* variable_at(std::uint32_t address) const;
};

// Damaged information gives smaller tables, never an error. A type may then contain itself.
VariableTables read_variable_tables(const ElfFile& file);

}  // namespace avrhil
