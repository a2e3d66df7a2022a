#include "harness/config/board_toml.hpp"

#include <algorithm>
#include <charconv>
#include <map>

#include "harness/config/board_tables.hpp"
#include "harness/config/boot_keys.hpp"
#include "harness/config/device_table.hpp"
#include "harness/config/serial_table.hpp"
#include "harness/support/build_flags.hpp"
#include "harness/support/shipped.hpp"
#include "simulator/mcu/mcu.hpp"
#include "simulator/parts/catalogue.hpp"
#include "simulator/support/error.hpp"

namespace avrhil {
namespace {

using Kind = document::Value::Kind;

constexpr Hertz slowest_clock = 1e3;
constexpr Hertz fastest_clock = 64e6;

Pinout pinout_from(const document::Value& name, Pinout (*find)(std::string_view)) {
  const std::string& text = name.as_text();
  try {
    return find(text);
  } catch (const InputError& error) {
    throw InputError(name.origin, error.what());
  }
}

Pinout read_pinout(const document::Value& document) {
  const document::Value* board = document.find("board");
  const document::Value* mcu = document.find("mcu");
  if (board == nullptr) {
    return mcu == nullptr ? default_pinout() : pinout_from(*mcu, chip_pinout);
  }
  Pinout pinout = pinout_from(*board, board_pinout);
  if (mcu != nullptr && pinout_from(*mcu, chip_pinout).mcu != pinout.mcu) {
    throw InputError(mcu->origin, "the " + pinout.board + " has an " + pinout.mcu + ", not an " +
                                      mcu->text + "; give board or mcu, not both");
  }
  return pinout;
}

// "8MHz", "7,3728 MHz" or "32768 Hz"; 0 for anything else.
Hertz parse_frequency(const std::string& written) {
  static const std::map<std::string, Hertz> units{{"hz", 1}, {"khz", 1e3}, {"mhz", 1e6}};
  std::string text = lower_case(written);
  std::replace(text.begin(), text.end(), ',', '.');
  double number = 0;
  const char* digits_end = std::from_chars(text.data(), text.data() + text.size(), number).ptr;
  std::string unit(digits_end);
  std::erase(unit, ' ');
  // "8,000 kHz" has two readings; as MHz, only one of them is a clock.
  const std::size_t comma = written.find(',');
  const bool is_ambiguous = comma != std::string::npos && unit != "mhz" &&
                            digits_end - text.data() == static_cast<std::ptrdiff_t>(comma + 4);
  return units.contains(unit) && !is_ambiguous ? number * units.at(unit) : 0;
}

Hertz read_clock(const document::Value& clock) {
  const Hertz frequency = clock.is_number() ? clock.real : parse_frequency(clock.text);
  if (!(frequency >= slowest_clock && frequency <= fastest_clock)) {
    clock.refuse("a frequency from 1 kHz to 64 MHz, such as \"8MHz\" or \"32.768kHz\"");
  }
  return frequency;
}

Volts read_supply(const document::Value& supply, const Pinout& pinout) {
  constexpr Volts lowest_supply = 1.8;
  const Volts volts = supply.as_number(lowest_supply, supply_volts);
  if (volts != supply_volts && !chip_facts(pinout.mcu).notice.empty()) {
    supply.refuse("only 5 on an " + pinout.mcu + ", which runs on simavr's own peripherals");
  }
  return volts;
}

FirmwareReference read_firmware(const document::Value& firmware,
                                const std::filesystem::path& folder) {
  const std::string name = firmware.as_path();
  return {demo_name(name) ? name : (folder / name).string(), firmware.origin};
}

std::vector<FaultKind> read_faults(const document::Value& allow) {
  std::vector<FaultKind> faults;
  for (document::Value name : allow.kind == Kind::list ? allow.items : std::vector{allow}) {
    name.key = allow.key;
    faults.push_back(*find_fault_kind(name.as_choice(fault_names())));
  }
  return faults;
}

Params read_params(const document::Value& table);

Param read_param(const document::Value& value) {
  switch (value.kind) {
    case Kind::flag:
      return {value.as_flag()};
    case Kind::integer:
      return {value.integer};
    case Kind::real:
      return {value.real};
    case Kind::null:
    case Kind::bare:
    case Kind::text:
      return {value.text};
    case Kind::table:
      return {read_params(value)};
    case Kind::list:
      break;
  }
  ParamList list;
  for (const document::Value& item : value.items) {
    list.push_back(read_param(item));
  }
  return {std::move(list)};
}

Params read_params(const document::Value& table) {
  Params params;
  for (const document::Value& member : table.as_table()) {
    params.push_back({member.key, read_param(member)});
  }
  return params;
}

std::vector<std::string> keys_with(const std::vector<BoardTable>& tables) {
  std::vector<std::string> keys{"board", "mcu",    "clock", "firmware",    "serial",     "params",
                                "allow", "supply", "ram",   "build_flags", "bootloader", "fuses"};
  for (const BoardTable& table : tables) {
    keys.push_back(table.name);
  }
  return keys;
}

// Returns the tables of parts that the file needs. Only the message for an unknown key takes the
// whole catalogue.
std::vector<BoardTable> check_keys(const document::Value& document, const BoardTable& devices) {
  const auto tables_of = [&](const std::vector<std::shared_ptr<const PartSpec>>& specs) {
    std::vector<BoardTable> tables = spec_tables(specs);
    tables.push_back(devices);
    return tables;
  };
  std::vector<PartDescription> named;
  for (const document::Value& item : document.items) {
    named.push_back({.type = item.key});
  }
  std::vector<BoardTable> tables = tables_of(catalogue_for(named));
  const std::vector<std::string> keys = keys_with(tables);
  if (std::ranges::any_of(document.items, [&](const document::Value& item) {
        return std::ranges::find(keys, item.key) == keys.end();
      })) {
    document.allow_only(keys_with(tables_of(catalogue())), "a board file");
  }
  return tables;
}

}  // namespace

BoardFile parse_board_toml(std::string_view text, const std::filesystem::path& path,
                           const Limits& limits) {
  const document::Value document = document::parse_toml(text, path.string(), limits);
  const std::vector<BoardTable> tables =
      check_keys(document, device_table(path.parent_path(), limits));

  BoardFile file{.path = path, .description = {.pinout = read_pinout(document)}};
  if (const document::Value* clock = document.find("clock")) {
    file.description.clock = read_clock(*clock);
  }
  if (const document::Value* supply = document.find("supply")) {
    file.description.supply = read_supply(*supply, file.description.pinout);
  }
  if (const document::Value* ram = document.find("ram")) {
    file.description.ram_starts_as_noise = ram->as_choice({"zero", "noise"}) == "noise";
  }
  read_boot_keys(document, path.parent_path(), limits, file.description);
  if (const document::Value* firmware = document.find("firmware")) {
    file.firmware = read_firmware(*firmware, path.parent_path());
  }
  if (const document::Value* flags = document.find("build_flags")) {
    file.description.build_flags = parse_build_flags(flags->as_text(), flags->origin);
  }
  PinClaims claims(file.description.pinout, file.description.supply);
  if (const document::Value* serial = document.find("serial")) {
    file.description.serial = read_serial(*serial, file.description.pinout, claims);
  }
  if (const document::Value* params = document.find("params")) {
    file.params = read_params(*params);
  }
  if (const document::Value* allow = document.find("allow")) {
    file.allow = read_faults(*allow);
  }
  read_part_tables(document, tables, claims, file.description);
  return file;
}

}  // namespace avrhil
