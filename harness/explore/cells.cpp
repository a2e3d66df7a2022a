#include "harness/explore/cells.hpp"

#include <algorithm>

#include "simulator/image/memory_loader.hpp"
#include "simulator/image/source_lines.hpp"
#include "simulator/mcu/ram_map.hpp"

namespace avrhil::explore {
namespace {

using Role = Cell::Role;

constexpr std::uint32_t longest_short_array = 8;
constexpr std::uint32_t shortest_text = 4;
constexpr std::uint32_t most_elements = 64;
constexpr std::size_t most_cells_of_a_variable = 160;
constexpr std::size_t most_types_of_a_variable = 2'000;
constexpr std::size_t saved_cells = 16;
constexpr std::uint32_t block_bytes = 2;

// The Arduino core's clock and serial buffers change whatever is done.
bool is_of_the_core(const Variable& variable) {
  return variable.name.starts_with("timer0_") || variable.name.starts_with("Serial") ||
         variable.name.starts_with("twi_") || variable.name.starts_with("vtable");
}

bool shows_a_level(const std::string& part) {
  return part.starts_with("led.") || part.starts_with("relay.") || part.starts_with("pin.");
}

// Where no type says what the bytes are.
void add_untyped(std::vector<Cell>& cells, std::uint32_t address, std::uint32_t size, Role role) {
  if (size == 1 || size == 2 || size == 4) {
    cells.push_back({role, address, size});
    return;
  }
  for (std::uint32_t offset = 0; offset < std::min(size, most_elements); ++offset) {
    cells.push_back({size <= longest_short_array ? std::max(role, Role::element) : Role::bulk,
                     address + offset, 1});
  }
}

std::vector<Cell> cells_in(const Variable& variable, const VariableTables& tables) {
  struct Piece {
    std::size_t type;
    std::uint32_t offset;
    Role role;
  };
  std::vector<Cell> cells;
  const DeclaredVariable* declared = tables.variable_at(ram_addresses + variable.address);
  if (declared == nullptr || tables.types[declared->type].size != variable.size) {
    add_untyped(cells, variable.address, variable.size, Role::single);
    return cells;
  }
  // The outer members come first, so that a long array cannot crowd out the count beside it.
  std::vector<Piece> pieces{{declared->type, 0, Role::single}};
  for (std::size_t next = 0; next < std::min(pieces.size(), most_types_of_a_variable) &&
                             cells.size() < most_cells_of_a_variable;
       ++next) {
    const Piece piece = pieces[next];
    const DataType& type = tables.types[piece.type];
    const std::uint32_t address = variable.address + piece.offset;
    if (type.kind == DataType::Kind::record) {
      for (const DataType::Member& member : type.members) {
        pieces.push_back({member.type, piece.offset + member.offset, piece.role});
      }
    } else if (type.kind == DataType::Kind::array) {
      const DataType& element = tables.types[type.element];
      const std::uint32_t count = element.size == 0 ? 0 : type.size / element.size;
      const bool is_text = element.size == 1 && element.is_signed && count >= shortest_text;
      const bool is_short = piece.role == Role::single && count <= longest_short_array && !is_text;
      for (std::uint32_t index = 0; index < std::min(count, most_elements); ++index) {
        pieces.push_back({type.element, piece.offset + index * element.size,
                          is_short ? Role::element : Role::bulk});
      }
    } else if (piece.offset < variable.size && type.size <= variable.size - piece.offset &&
               std::ranges::count(cells, address, &Cell::address) == 0) {
      add_untyped(cells, address, type.size, piece.role);
    }
  }
  return cells;
}

}  // namespace

std::vector<Cell> cells_of(Board& board) {
  const Image& image = board.image();
  const ChipFacts& chip = board.chip();
  std::vector<Cell> cells(saved_cells, {Role::saved, no_address, 1});
  for (const std::string& pin : chip.pins) {
    if (std::ranges::any_of(board.surroundings().circuit.net(pin).parts(), shows_a_level)) {
      cells.push_back({Role::output, 0, 1, pin});
    }
  }
  const VariableTables no_tables;
  const VariableTables& tables = image.source_lines ? image.source_lines->variables() : no_tables;
  const std::uint32_t end = map_ram(image, chip).variables_end;
  for (const Variable& variable : image.variables) {
    if (variable.size > 0 && variable.address >= chip.ram_start && variable.address < end &&
        !is_of_the_core(variable) && cells.size() < chip.ram_bytes) {
      std::ranges::copy(cells_in(variable, tables), std::back_inserter(cells));
    }
  }
  for (std::uint32_t address = chip.ram_start; image.variables.empty() && address < end;
       address += block_bytes) {
    cells.push_back({Role::single, address, block_bytes});
  }
  // Without the Arduino core, the state is often in the local variables of main(). Those are in the
  // registers that a call preserves.
  if (std::ranges::none_of(image.variables, is_of_the_core)) {
    for (const std::uint32_t number :
         {2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 28, 29}) {
      cells.push_back({Role::single, number, 1});
    }
  }
  std::ranges::stable_sort(cells, {}, &Cell::role);
  cells.insert(cells.begin(), {{Role::nesting}, {Role::heap}, {Role::stack}});
  cells.resize(std::min(cells.size(), most_cells));
  return cells;
}

}  // namespace avrhil::explore
