#include "simulator/image/source_lines.hpp"

#include <algorithm>
#include <array>

#include "simulator/image/elf_file.hpp"
#include "simulator/image/memory_loader.hpp"

namespace avrhil {
namespace {

// Where Debian, the Arduino IDE and PlatformIO keep the core, its libraries and avr-libc.
bool is_own_code(std::string file) {
  constexpr std::array toolchain_folders{
      "/cores/arduino/", "/hardware/arduino/avr/", "/hardware/avr/", "/framework-arduino",
      "/avr/include/",   "/lib/gcc/avr/",          "/libgcc/",       "/avr-libc"};
  std::replace(file.begin(), file.end(), '\\', '/');
  return !file.empty() && !file.ends_with('>') &&
         std::none_of(toolchain_folders.begin(), toolchain_folders.end(),
                      [&](const char* folder) { return file.find(folder) != std::string::npos; });
}

bool holds(const DebugTables::Line& code, std::uint32_t address) {
  return code.begin <= address && address < code.end;
}

}  // namespace

SourceLines::SourceLines(std::unique_ptr<ElfFile> file, std::size_t flash_size)
    : file_(std::move(file)), flash_size_(flash_size) {}

SourceLines::~SourceLines() = default;

const DebugTables& SourceLines::tables() const {
  std::call_once(read_, [this] { tables_ = read_debug_tables(*file_, flash_size_); });
  return tables_;
}

std::vector<CodePlace> SourceLines::places_at(std::uint32_t address) const {
  const DebugTables& all = tables();
  // A function that several files define is described by each; the linker kept the first.
  std::vector<const DebugTables::Scope*> scopes;
  for (const DebugTables::Scope& scope : all.scopes) {
    if (holds(scope.code, address) && scope.depth == static_cast<int>(scopes.size())) {
      scopes.push_back(&scope);
    }
  }
  const auto row = std::find_if(all.lines.begin(), all.lines.end(),
                                [&](const auto& line) { return holds(line, address); });
  const DebugTables::Line* line = row != all.lines.end() ? &*row : nullptr;

  std::vector<CodePlace> places;
  const auto add_place = [&](std::size_t function) {
    CodePlace& place = places.emplace_back(CodePlace{address, all.names[function]});
    if (line != nullptr && line->file != 0 && line->line > 0) {
      place.file = all.names[line->file];
      place.line = line->line;
      place.own_code = is_own_code(place.file);
    }
  };
  if (scopes.empty() && line != nullptr) {
    add_place(0);
  }
  for (auto scope = scopes.rbegin(); scope != scopes.rend(); ++scope) {
    add_place((*scope)->function);
    line = &(*scope)->code;
  }
  return places;
}

ValueKind SourceLines::kind_at(std::uint32_t address) const {
  const DeclaredVariable* variable = variables().variable_at(ram_addresses + address);
  const DataType::Kind kind = variables().types[variable != nullptr ? variable->type : 0].kind;
  if (kind == DataType::Kind::unknown) {
    return ValueKind::unknown;
  }
  return kind == DataType::Kind::floating ? ValueKind::floating : ValueKind::other;
}

const VariableTables& SourceLines::variables() const {
  std::call_once(variables_read_, [this] { variables_ = read_variable_tables(*file_); });
  return variables_;
}

std::set<std::string> SourceLines::inlined_functions() const {
  std::set<std::string> names;
  for (const DebugTables::Scope& scope : tables().scopes) {
    if (scope.depth > 0 && scope.function != 0) {
      names.insert(tables().names[scope.function]);
    }
  }
  return names;
}

std::vector<LineRange> SourceLines::ranges() const {
  const DebugTables& all = tables();
  std::vector<LineRange> ranges;
  const auto add_range = [&](const DebugTables::Line& code, bool inlined_call) {
    // No real program has more ranges than bytes.
    if (code.file != 0 && code.line > 0 && ranges.size() < 2 * flash_size_) {
      const std::string& file = all.names[code.file];
      ranges.push_back({code.begin, code.end, file, code.line, is_own_code(file), inlined_call,
                        code.begins_statement});
    }
  };
  for (const DebugTables::Line& line : all.lines) {
    add_range(line, false);
  }
  for (const DebugTables::Scope& scope : all.scopes) {
    add_range(scope.code, true);
  }
  std::stable_sort(ranges.begin(), ranges.end(),
                   [](const auto& left, const auto& right) { return left.begin < right.begin; });
  return ranges;
}

}  // namespace avrhil
