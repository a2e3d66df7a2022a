#include "harness/config/board_tables.hpp"

#include <algorithm>

#include "harness/config/part_entry.hpp"
#include "simulator/parts/catalogue.hpp"
#include "simulator/parts/settings.hpp"
#include "simulator/support/error.hpp"

namespace avrhil {
namespace {

void check_name(const document::Value& line, const Pinout& pinout) {
  if (line.key.empty()) {
    throw InputError(line.origin, "a part needs a name");
  }
  // TOML gives a key that was added at the end of the file to the last table.
  const bool is_top_key =
      line.key == "firmware" || line.key == "board" || line.key == "mcu" || line.key == "clock";
  if (is_top_key && line.kind == document::Value::Kind::text && !pinout.find_pin(line.text)) {
    throw InputError(line.origin, "\"" + line.key + "\" belongs above the first [table]");
  }
}

}  // namespace

std::vector<BoardTable> spec_tables(const std::vector<std::shared_ptr<const PartSpec>>& specs) {
  std::vector<BoardTable> tables;
  for (const auto& spec : specs) {
    if (!spec->wirings.empty()) {
      tables.push_back({spec->name, [spec](const document::Value& /*line*/) { return spec; }});
    }
  }
  return tables;
}

void read_part_tables(const document::Value& document, const std::vector<BoardTable>& tables,
                      PinClaims& claims, BoardDescription& board) {
  for (const document::Value& section : document.items) {
    const auto table = std::find_if(tables.begin(), tables.end(), [&](const BoardTable& candidate) {
      return candidate.name == section.key;
    });
    if (table == tables.end()) {
      continue;
    }
    for (const document::Value& line : section.as_table()) {
      check_name(line, board.pinout);
      read_part_entry(line, table->spec_of(line), claims, board);
    }
  }
  claims.check_outputs();
  for (const auto& spec : catalogue_for(board.parts)) {
    if (spec->arrange_board) {
      spec->arrange_board(board.parts,
                          [&](const std::string& net) { return board.pinout.label(net); });
    }
  }
  if (const std::optional<std::string> clash = find_address_clash(board.parts)) {
    throw InputError(*clash);
  }
}

}  // namespace avrhil
