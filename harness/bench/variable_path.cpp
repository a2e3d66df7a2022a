#include "harness/bench/variable_path.hpp"

#include <fmt/core.h>
#include <re2/re2.h>

#include <algorithm>
#include <filesystem>
#include <functional>
#include <map>
#include <tuple>

#include "harness/bench/units.hpp"
#include "simulator/image/memory_loader.hpp"
#include "simulator/image/source_lines.hpp"
#include "simulator/support/error.hpp"

namespace avrhil {
namespace {

using Kind = DataType::Kind;

constexpr std::size_t most_names_shown = 40;
constexpr std::size_t most_members = 10'000;
constexpr std::size_t most_bases = 200;
constexpr std::uint32_t first_register = 0x20;
const char* const how_to_keep = "declare it volatile, or with __attribute__((used)), to keep it";

struct Candidate {
  const Variable* symbol;
  Memory memory;
  const DeclaredVariable* declared;

  // The symbol of a C function's static lacks the function's name.
  const std::string& name() const {
    return declared != nullptr && declared->name.ends_with("::" + symbol->name) ? declared->name
                                                                                : symbol->name;
  }
  int line() const { return declared != nullptr ? declared->line : 0; }
  const std::string& file() const {
    return declared != nullptr && !declared->file.empty() ? declared->file : symbol->file;
  }
};

std::string listed(std::vector<std::string> names) {
  if (names.size() > most_names_shown) {
    names.resize(most_names_shown);
    names.emplace_back("...");
  }
  return list_choices(names);
}

const VariableTables& tables_of(const Image& image) {
  static const VariableTables none;
  return image.source_lines ? image.source_lines->variables() : none;
}

std::vector<Candidate> candidates(const Image& image, const std::string& file,
                                  const std::string& name) {
  const std::string last_part = name.substr(name.rfind(':') + 1);
  std::vector<Candidate> found;
  const auto search = [&](const std::vector<Variable>& symbols, Memory memory, std::uint32_t base) {
    for (const Variable& symbol : symbols) {
      if (symbol.size > 0 && symbol.name.ends_with(last_part) && found.size() <= most_names_shown) {
        const Candidate each{&symbol, memory, tables_of(image).variable_at(base + symbol.address)};
        if (names_symbol(name, each.name()) &&
            (names_file(file, each.file()) || names_file(file, symbol.file))) {
          found.push_back(each);
        }
      }
    }
  };
  search(image.variables, Memory::data, ram_addresses);
  if (found.empty()) {
    search(image.eeprom_variables, Memory::eeprom, eeprom_addresses);
    search(image.flash_variables, Memory::flash, 0);
  }
  const auto prefer = [&](const auto& is_better) {
    if (std::ranges::any_of(found, is_better)) {
      std::erase_if(found, std::not_fn(is_better));
    }
  };
  prefer([&](const Candidate& each) { return each.symbol->name == name; });
  prefer([](const Candidate& each) { return each.symbol->global; });
  prefer([&](const Candidate& each) { return each.name() == name && !file.empty(); });
  std::ranges::sort(found, {}, [](const Candidate& each) {
    return std::tuple(each.file(), each.line(), each.symbol->address);
  });
  return found;
}

// avr-libc's start-up code describes the registers, and gives a pair of them one name.
std::optional<VariablePlace> find_register(const Board& board, const std::string& name) {
  const VariableTables& tables = tables_of(board.image());
  const bool may_be_half = name.ends_with('L') || name.ends_with('H');
  std::optional<VariablePlace> half;
  for (const DeclaredVariable& each : tables.variables) {
    const std::uint32_t address = each.address.value_or(0) - ram_addresses;
    const std::uint32_t size = tables.types[each.type].size;
    if (address < first_register || address >= board.chip().ram_start) {
      continue;
    }
    if (each.name == name) {
      return VariablePlace{name, Memory::data, address, size, &tables, each.type};
    }
    if (may_be_half && size == 2 && each.name + name.back() == name) {
      half = {name, Memory::data, address + (name.back() == 'H' ? 1 : 0), 1, &tables};
    }
  }
  return half;
}

[[noreturn]] void refuse_unknown(const Image& image, const std::string& whole,
                                 const std::string& name) {
  if (image.variables.empty()) {
    throw InputError(fmt::format("no variable {}: {} has no symbols; a HEX file never has",
                                 quote(whole), image.path));
  }
  std::vector<std::string> names;
  for (const Candidate& each : candidates(image, "", name)) {
    names.push_back(std::filesystem::path(each.file()).filename().string() + ':' + each.name());
  }
  if (!names.empty()) {
    throw InputError(fmt::format("no variable {}; there is {}", quote(whole), listed(names)));
  }
  bool is_local = false;
  for (const DeclaredVariable& each : tables_of(image).variables) {
    if (names_symbol(name, each.name) && !each.is_local) {
      throw InputError(fmt::format(
          "no variable {}: it was optimised away, since the compiler found no need for it in "
          "memory and removed it; {}",
          quote(whole), how_to_keep));
    }
    is_local = is_local || names_symbol(name, each.name);
  }
  if (is_local) {
    throw InputError(fmt::format(
        "no variable {}: it is local to a function, or a static that was optimised away, and has "
        "no fixed place; make it static and volatile",
        quote(whole)));
  }
  for (const auto* symbols : {&image.variables, &image.eeprom_variables}) {
    for (const Variable& each : *symbols) {
      if (each.size > 0 && !each.name.starts_with("__")) {
        names.push_back(each.name);
      }
    }
  }
  throw InputError(fmt::format(
      "no variable {} (the compiler may have removed it); {} has {}; if it was optimised away, {}",
      quote(whole), image.path, listed(names), how_to_keep));
}

// The shortest name that means only this one. Those that nothing else tells apart are numbered.
std::string name_to_choose(const Image& image, const Candidate& wanted) {
  const std::string short_file = std::filesystem::path(wanted.file()).filename();
  const auto joined = [&](const std::string& file) {
    return file.empty() ? wanted.name() : file + ':' + wanted.name();
  };
  for (const std::string& file : {std::string(), short_file, wanted.file()}) {
    const std::vector<Candidate> found = candidates(image, file, wanted.name());
    if (found.size() == 1 && found.front().symbol == wanted.symbol) {
      return joined(file);
    }
  }
  const std::vector<Candidate> twins = candidates(image, short_file, wanted.name());
  const auto position = std::ranges::find(twins, wanted.symbol, &Candidate::symbol);
  return fmt::format("{}#{}{}", joined(short_file), position - twins.begin() + 1,
                     wanted.line() > 0 ? fmt::format(" (line {})", wanted.line()) : "");
}

VariablePlace find_variable(const Board& board, const std::string& file,
                            const std::string& numbered_name) {
  static const RE2 with_number(R"((.*)#([1-9]\d{0,5}))");
  std::string name = numbered_name;
  std::size_t number = 0;
  RE2::FullMatch(numbered_name, with_number, &name, &number);
  const std::string whole = file.empty() ? numbered_name : file + ':' + numbered_name;
  const std::vector<Candidate> found = candidates(board.image(), file, name);
  if (number > 0 ? number <= found.size() : found.size() == 1) {
    const auto [symbol, memory, declared] = found[number > 0 ? number - 1 : 0];
    return {whole,
            memory,
            symbol->address,
            symbol->size,
            &tables_of(board.image()),
            declared != nullptr ? declared->type : 0};
  }
  if (found.empty()) {
    if (auto place = file.empty() ? find_register(board, numbered_name) : std::nullopt) {
      return *place;
    }
    refuse_unknown(board.image(), whole, name);
  }
  std::vector<std::string> names;
  names.reserve(found.size());
  for (const Candidate& each : found) {
    names.push_back(name_to_choose(board.image(), each));
  }
  throw InputError(fmt::format("{} {} {}; give one of those names", quote(whole),
                               number > 0 ? "is none of" : "could be any of", list_choices(names)));
}

[[noreturn]] void refuse_step(const VariablePlace& place, const char* wanted) {
  throw InputError(
      place.type().kind == Kind::unknown
          ? fmt::format("the image does not give the type of {}; build it with -gdwarf-4",
                        quote(place.path))
          : fmt::format("{} is not {}", quote(place.path), wanted));
}

// What a pointer points to, as an array of unknown length would have it.
VariablePlace pointed_to(const Board& board, const VariablePlace& pointer, std::uint32_t index) {
  const std::string bytes = read_bytes(board, pointer);
  const std::uint32_t address = bytes.size() != 2 ? 0
                                                  : static_cast<std::uint8_t>(bytes[0]) |
                                                        static_cast<std::uint8_t>(bytes[1]) << 8;
  const std::size_t type = pointer.type().element;
  const std::uint32_t size = pointer.tables->types[type].size;
  if (address == 0 || size == 0 || std::uint64_t{index} * size > UINT16_MAX) {
    throw InputError(fmt::format("{} {}", quote(pointer.path),
                                 address == 0 && pointer.type().is_reference
                                     ? "is a reference that is not yet bound"
                                 : address == 0 ? "is a null pointer"
                                 : size == 0    ? "points to something of no known type"
                                                : "has no such element in RAM"));
  }
  return {pointer.path, Memory::data, address + index * size, size, pointer.tables, type};
}

VariablePlace go_to_element(const Board& board, const VariablePlace& place, std::uint32_t index) {
  if (place.type().kind == Kind::pointer) {
    VariablePlace target = pointed_to(board, place, index);
    target.path += fmt::format("[{}]", index);
    return target;
  }
  if (place.type().kind != Kind::array) {
    refuse_step(place, "an array, so it has no elements");
  }
  if (index >= place.length()) {
    throw InputError(fmt::format("{} has {} elements, counted from 0, so there is no [{}]",
                                 quote(place.path), place.length(), index));
  }
  return place.element(index);
}

void check_bounds(const Board& board, const VariablePlace& place) {
  const ChipFacts& chip = board.chip();
  const auto [size, name] = place.memory == Memory::flash ? std::pair(chip.flash_bytes, "flash")
                            : place.memory == Memory::eeprom
                                ? std::pair(chip.eeprom_bytes, "EEPROM")
                                : std::pair(chip.ram_start + chip.ram_bytes, "RAM");
  if (std::uint64_t{place.address} + place.size > size) {
    throw InputError(
        fmt::format("variable {} does not lie in this chip's {}", quote(place.path), name));
  }
}

// The table of virtual functions, which is in RAM, tells where a virtual base class lies. Nothing
// does until the object has been constructed.
std::optional<std::uint32_t> virtual_base_at(const Board& board, std::uint32_t object,
                                             std::uint32_t place_in_table) {
  const ChipFacts& chip = board.chip();
  const auto word_at = [&](std::uint32_t address) -> std::optional<std::uint16_t> {
    if (address < chip.ram_start || address >= chip.ram_start + chip.ram_bytes - 1) {
      return std::nullopt;
    }
    return board.mcu().peek(address) | board.mcu().peek(address + 1) << 8;
  };
  const auto offset = word_at(word_at(object).value_or(0) - place_in_table);
  return offset ? std::optional<std::uint32_t>((object + *offset) & UINT16_MAX) : std::nullopt;
}

struct Field {
  std::string name;
  std::string owner;  // the class that declares it
  VariablePlace place;
  bool is_hidden;  // by one of the same name in a class that derives from its own
};

std::vector<Field> fields_of(const Board& board, const VariablePlace& whole) {
  struct Record {
    std::size_t type;
    std::uint32_t address;
    std::string owner;
    std::size_t parent;
  };
  const std::vector<DataType>& types = whole.tables->types;
  std::vector<Record> records{{whole.type_index, whole.address, whole.type().name, 0}};
  std::vector<Field> fields;
  const auto is_hidden = [&](std::size_t record, const std::string& name) {
    for (; record > 0; record = records[record].parent) {
      const std::string& derived = records[records[record].parent].owner;
      if (std::ranges::any_of(fields, [&](const Field& other) {
            return other.name == name && other.owner == derived;
          })) {
        return true;
      }
    }
    return false;
  };
  for (std::size_t next = 0; next < records.size(); ++next) {
    const Record record = records[next];
    for (const DataType::Member& member : types[record.type].members) {
      if (records.size() > most_bases || fields.size() > most_members) {
        throw InputError(fmt::format("{} has more than {} members or {} base classes",
                                     quote(whole.path), most_members, most_bases));
      }
      const std::optional<std::uint32_t> address =
          !member.is_virtual             ? record.address + member.offset
          : whole.memory == Memory::data ? virtual_base_at(board, record.address, member.offset)
                                         : std::nullopt;
      const DataType& type = types[member.type];
      if (address && member.name.empty()) {
        records.push_back(
            {member.type, *address, type.name.empty() ? record.owner : type.name, next});
      } else if (address) {
        const std::uint32_t bytes =
            member.bits != 0 ? (member.first_bit + member.bits + 7U) / 8 : type.size;
        const bool hidden = is_hidden(next, member.name);
        // A virtual base class may be reached in several ways.
        const auto same = std::ranges::find_if(fields, [&](const Field& other) {
          return other.place.address == *address && other.name == member.name;
        });
        if (same != fields.end()) {
          same->is_hidden = same->is_hidden || hidden;
          continue;
        }
        fields.push_back(
            {member.name, record.owner,
             VariablePlace{whole.path + '.' + member.name, whole.memory, *address, bytes,
                           whole.tables, member.type, member.first_bit, member.bits},
             hidden});
      }
    }
  }
  return fields;
}

}  // namespace

std::uint32_t VariablePlace::length() const {
  const std::uint32_t each = tables->types[type().element].size;
  return each == 0 ? 0 : size / each;
}

VariablePlace VariablePlace::element(std::uint32_t index) const {
  const std::uint32_t each = tables->types[type().element].size;
  return {fmt::format("{}[{}]", path, index),
          memory,
          address + index * each,
          each,
          tables,
          type().element};
}

std::vector<std::pair<std::string, VariablePlace>> VariablePlace::members(
    const Board& board) const {
  std::vector<Field> fields = fields_of(board, *this);
  std::erase_if(fields, [](const Field& field) { return field.is_hidden; });
  std::map<std::string, int> uses;
  for (const Field& field : fields) {
    ++uses[field.name];
  }
  std::map<std::string, int> numbers;
  std::vector<std::pair<std::string, VariablePlace>> found;
  for (const Field& field : fields) {
    std::string name = uses[field.name] > 1 ? field.owner + "::" + field.name : field.name;
    // One class may be a base twice over.
    const int number = ++numbers[name];
    found.emplace_back(number > 1 ? fmt::format("{}#{}", name, number) : name, field.place);
  }
  return found;
}

VariablePlace VariablePlace::member(const Board& board, const std::string& name) const {
  if (type().kind != Kind::record) {
    refuse_step(*this, "a struct, so it has no members");
  }
  std::vector<std::string> names;
  std::vector<std::string> choices;
  for (auto& [its_name, place] : members(board)) {
    if (its_name == name) {
      return place.referent(board);
    }
    names.push_back(its_name);
    if (place.path == path + '.' + name) {
      choices.push_back(path + '.' + its_name);
    }
  }
  if (!choices.empty()) {
    throw InputError(fmt::format("{} could be any of {}; give one of those names",
                                 quote(path + '.' + name), listed(choices)));
  }
  for (const Field& field : fields_of(board, *this)) {
    if (field.owner + "::" + field.name == name) {
      return field.place.referent(board);
    }
  }
  throw InputError(
      fmt::format("{} has no member {}; it has {}", quote(path), quote(name), listed(names)));
}

VariablePlace VariablePlace::referent(const Board& board) const {
  return type().is_reference ? pointed_to(board, *this, 0) : *this;
}

std::pair<std::string, std::string> split_off_file(const std::string& path) {
  static const RE2 with_file("(.*[^:]):([^:].*)");
  std::pair<std::string, std::string> parts{"", path};
  RE2::FullMatch(path, with_file, &parts.first, &parts.second);
  return parts;
}

bool names_file(const std::string& wanted, const std::string& file) {
  return wanted.empty() || file == wanted || file.ends_with('/' + wanted);
}

bool names_symbol(const std::string& wanted, const std::string& symbol) {
  return symbol == wanted || symbol.ends_with("::" + wanted);
}

VariablePlace find_place(const Board& board, const std::string& path) {
  static const RE2 member(R"((?:\.|->)([^.\[\-]+))");
  static const RE2 element(R"(\[ *(\d{1,9}) *\])");
  const auto [file, rest] = split_off_file(path);
  const std::size_t end = std::min({rest.find_first_of(".["), rest.find("->"), rest.size()});
  VariablePlace place = find_variable(board, file, rest.substr(0, end)).referent(board);
  place.is_bare = file.empty();
  for (re2::StringPiece steps(rest.data() + end, rest.size() - end); !steps.empty();) {
    std::string name;
    std::uint32_t index = 0;
    if (RE2::Consume(&steps, member, &name)) {
      const bool is_pointer = place.type().kind == Kind::pointer;
      place = (is_pointer ? pointed_to(board, place, 0) : place).member(board, name);
    } else if (RE2::Consume(&steps, element, &index)) {
      place = go_to_element(board, place, index);
    } else {
      throw InputError(
          fmt::format(R"({} is not a path such as "motor.axis[1].speed")", quote(path)));
    }
  }
  return place;
}

std::string read_bytes(const Board& board, const VariablePlace& place) {
  check_bounds(board, place);
  const ChipMemory& memory = board.chip_memory();
  std::string bytes;
  for (std::uint32_t address = place.address; bytes.size() < place.size; ++address) {
    bytes += static_cast<char>(place.memory == Memory::data    ? board.mcu().peek(address)
                               : place.memory == Memory::flash ? memory.flash.at(address)
                                                               : memory.eeprom.bytes.at(address));
  }
  return bytes;
}

// From the highest byte down, as a register of two bytes needs.
void write_bytes(Board& board, const VariablePlace& place, std::string_view bytes) {
  check_bounds(board, place);
  for (auto offset = static_cast<std::uint32_t>(bytes.size()); offset-- > 0;) {
    const auto byte = static_cast<std::uint8_t>(bytes[offset]);
    if (place.memory == Memory::data) {
      board.mcu().poke(place.address + offset, byte);
    } else if (place.memory == Memory::flash) {
      board.mcu().write_flash(place.address + offset, byte);
    } else {
      board.eeprom().bytes.at(place.address + offset) = byte;
    }
  }
}

}  // namespace avrhil
