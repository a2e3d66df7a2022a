// The list of every table of the Lua API.
#include <algorithm>
#include <array>

#include "harness/device/device_spec.hpp"
#include "harness/script/basic_calls.hpp"
#include "harness/script/eeprom_calls.hpp"
#include "harness/script/part_calls.hpp"
#include "simulator/parts/catalogue.hpp"

namespace avrhil {

std::vector<const LuaTable*> lua_tables(const BoardDescription& board) {
  static const LuaTable functions = global_functions();
  static const std::array others{text_lua_tables(), eeprom_lua_tables(), chip_lua_tables(),
                                 never_lua_tables()};
  std::vector<const LuaTable*> tables{&functions};
  for (const auto& spec : catalogue_for(board.parts)) {
    if (!spec->noun.empty()) {
      tables.push_back(&catalogue_lua_table(*spec));
    }
  }
  for (const std::vector<LuaTable>& group : others) {
    for (const LuaTable& table : group) {
      tables.push_back(&table);
    }
  }
  if (std::ranges::find(board.parts, device_type, &PartDescription::type) != board.parts.end()) {
    static const LuaTable devices = part_table(spec_of_any_device());
    tables.push_back(&devices);
  }
  return tables;
}

}  // namespace avrhil
