// A firmware image, as read from an ELF or an Intel HEX file.
#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "simulator/support/limits.hpp"

namespace avrhil {

class SourceLines;

// A variable in RAM, or a linker symbol such as _end, whose size is 0.
struct Variable {
  std::string name;       // demangled
  std::uint32_t address;  // in the data space: 0x100 is the first RAM byte of an ATmega328P
  std::uint32_t size;
  bool global = true;  // false for a static one
  std::string file;    // of a static one, when the symbols say
};

// What the DWARF says that a variable holds.
enum class ValueKind : std::uint8_t { unknown, floating, other };

struct Function {
  std::string name;       // demangled, without its parameters
  std::uint32_t address;  // in flash, in bytes
  std::uint32_t size;
};

// A place in the firmware's code. Only the address is sure to be known.
struct CodePlace {
  std::uint32_t address = 0;
  std::string function;
  std::string file;
  int line = 0;
  bool own_code = false;  // the line is known, and is not in the Arduino core or avr-libc

  // "read_key (firmware/simon/input.cpp:41)", "read_key (0x01a4)" or "address 0x01a4".
  // A file below the working folder is named relative to it.
  std::string text() const;
};

// The flash bytes from `begin` up to `end` were compiled from this line.
struct LineRange {
  std::uint32_t begin;
  std::uint32_t end;
  std::string file;
  int line;
  bool own_code = false;
  bool inlined_call = false;  // the body of a function that this line calls; overlaps other ranges
  bool begins_statement = false;  // the compiler has marked it as where the line's work begins
};

struct Image {
  std::string path;                  // for messages
  std::vector<std::uint8_t> flash;   // from address 0 to the last byte given; gaps hold 0xFF
  std::vector<std::uint8_t> eeprom;  // likewise
  std::uint32_t flash_used = 0;      // bytes given, without the gaps
  std::uint32_t entry = 0;           // the lowest flash address given
  std::string mcu;                   // "atmega328p" when the file says what it was built for
  int architecture = 0;              // the N of avrN in an ELF header, else 0
  std::vector<Variable> variables;
  std::vector<Function> functions;
  std::shared_ptr<const SourceLines> source_lines;  // read on first use; may be null
  std::optional<std::uint32_t> abort_address;       // of C's abort(), when a symbol gives it
  std::vector<std::uint8_t> fuses;                  // low, high and extended, as far as given
  std::optional<std::uint8_t> lock_bits;
  // PROGMEM and EEMEM variables, each with its address in its own memory.
  std::vector<Variable> flash_variables;
  std::vector<Variable> eeprom_variables;

  // "count" also finds "loop::count" and "game::count". Null when none has the name, or when
  // several static ones do and no global one: variables_named() tells which.
  const Variable* find_variable(std::string_view name) const;
  std::vector<const Variable*> variables_named(std::string_view name) const;
  ValueKind kind_of(const Variable& variable) const;
  // The code at an address, then each call through which it was inlined. Never empty.
  std::vector<CodePlace> inlined_places(std::uint32_t address) const;
  // The innermost of those places that is in the user's own code, else the innermost.
  CodePlace place_of(std::uint32_t address) const;
  // In address order. Empty without DWARF.
  std::vector<LineRange> line_ranges() const;
};

// Tells ELF from HEX by content. Throws InputError, naming the file, the line and the cause.
Image read_image(const std::filesystem::path& path, const Limits& limits = {});
Image parse_image(std::string_view bytes, const std::string& path);

}  // namespace avrhil
