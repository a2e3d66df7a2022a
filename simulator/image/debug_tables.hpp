// What DWARF says about the code in flash, as plain tables.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace avrhil {

class ElfFile;

struct DebugTables {
  struct Line {
    std::uint32_t begin;
    std::uint32_t end;
    std::size_t file;
    int line;
    bool begins_statement = false;
  };
  // One stretch of a function's code. For an inlined one, `code` holds the line of the call.
  struct Scope {
    Line code;
    std::size_t function;
    int depth;  // the number of functions that it is inlined into
  };

  std::vector<std::string> names{""};  // what `file` and `function` index
  std::vector<Line> lines;
  std::vector<Scope> scopes;
};

// Damaged information gives smaller tables, never an error. No other file is opened.
DebugTables read_debug_tables(const ElfFile& file, std::size_t flash_size);

}  // namespace avrhil
