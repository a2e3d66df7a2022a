// From a path such as "motor.axis[1].speed" to the place in memory that it names, and its type.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "simulator/board/board.hpp"
#include "simulator/image/variable_tables.hpp"

namespace avrhil {

enum class Memory : std::uint8_t { data, flash, eeprom };

struct VariablePlace {
  std::string path;
  Memory memory;
  std::uint32_t address;
  std::uint32_t size;
  const VariableTables* tables;
  std::size_t type_index = 0;
  std::uint8_t first_bit = 0;
  std::uint8_t bits = 0;  // of a bit-field
  bool is_bare = false;   // named with no file, member or index

  const DataType& type() const { return tables->types[type_index]; }
  // Of an array.
  std::uint32_t length() const;
  VariablePlace element(std::uint32_t index) const;
  // With those of its base classes, and of members that have no name. Where two base classes have
  // the same name for one, each gets its class before it, as in "Motor::speed".
  std::vector<std::pair<std::string, VariablePlace>> members(const Board& board) const;
  // The name may have a class before it. Throws InputError.
  VariablePlace member(const Board& board, const std::string& name) const;
  // What a reference stands for, or else itself. Throws InputError.
  VariablePlace referent(const Board& board) const;
};

// These throw InputError, with no origin.
VariablePlace find_place(const Board& board, const std::string& path);
std::string read_bytes(const Board& board, const VariablePlace& place);
void write_bytes(Board& board, const VariablePlace& place, std::string_view bytes);

// "motor.c:state" as its file and the rest. The file may be empty.
std::pair<std::string, std::string> split_off_file(const std::string& path);
// By whole folder names: "motor.c" and "src/motor.c" both name "/home/robot/src/motor.c".
bool names_file(const std::string& wanted, const std::string& file);
// "count" also names "loop::count".
bool names_symbol(const std::string& wanted, const std::string& symbol);

}  // namespace avrhil
