#include "simulator/image/debug_tables.hpp"

#include <algorithm>
#include <filesystem>
#include <map>

#include "simulator/image/dwarf_reading.hpp"
#include "simulator/image/symbol_names.hpp"

namespace avrhil {
namespace {

constexpr int deepest_nesting = 100;
constexpr int without_code = -1;  // in place of a depth
constexpr std::size_t most_names = 50'000;

class TableReader {
 public:
  explicit TableReader(std::size_t flash_size) : flash_size_(flash_size) {}

  bool has_steps_left() const { return steps_left_ > 0; }
  DebugTables take_tables() { return std::move(tables_); }

  void read_unit(Dwarf_Die& unit) {
    steps_left_ -= 100;
    const char* folder = string_attribute(unit, DW_AT_comp_dir);
    folder_ = printable_name(folder != nullptr ? folder : "");
    unit_files_.clear();
    if (dwarf_getsrcfiles(&unit, &files_, nullptr) != 0) {
      return;
    }
    const std::size_t first_scope = tables_.scopes.size();
    read_children(unit, 0, 0);
    std::map<std::uint32_t, std::uint32_t> kept;
    for (std::size_t index = first_scope; index < tables_.scopes.size(); ++index) {
      if (tables_.scopes[index].depth == 0) {
        kept[tables_.scopes[index].code.begin] = tables_.scopes[index].code.end;
      }
    }
    // Assembly has lines but no functions.
    if (dwarf_srclang(&unit) == DW_LANG_Mips_Assembler) {
      kept = ranges_of(unit);
    }
    read_lines(unit, kept);
  }

 private:
  std::size_t name_index(const std::string& name) {
    if (indexes_.size() >= most_names) {
      return 0;
    }
    const auto [place, added] = indexes_.try_emplace(name, tables_.names.size());
    if (added) {
      tables_.names.push_back(name);
    }
    return place->second;
  }

  std::size_t file_index(const char* name) {
    if (name == nullptr) {
      return 0;
    }
    const auto [place, added] = unit_files_.try_emplace(name, 0);
    if (added) {
      steps_left_ -= 10;
      place->second = name_index((folder_ / printable_name(name)).lexically_normal().string());
    }
    return place->second;
  }

  std::size_t function_index(Dwarf_Die& entry) {
    const char* name = string_attribute(entry, DW_AT_linkage_name);
    name = name != nullptr ? name : string_attribute(entry, DW_AT_MIPS_linkage_name);
    name = name != nullptr ? name : string_attribute(entry, DW_AT_name);
    return name != nullptr ? name_index(symbol_names_.readable(name)) : 0;
  }

  // What --gc-sections removed stays in the tables, at address 0. So does a whole program in
  // assembly.
  std::map<std::uint32_t, std::uint32_t> ranges_of(Dwarf_Die& entry) {
    std::map<std::uint32_t, std::uint32_t> ranges;
    Dwarf_Addr base = 0;
    Dwarf_Addr begin = 0;
    Dwarf_Addr end = 0;
    std::ptrdiff_t offset = 0;
    while (--steps_left_ > 0 && (offset = dwarf_ranges(&entry, offset, &base, &begin, &end)) > 0) {
      if ((begin != 0 || end == flash_size_) && begin < end && end <= flash_size_) {
        ranges[begin] = end;
      }
    }
    return ranges;
  }

  // Returns whether the function is in flash.
  bool read_function(Dwarf_Die& entry, int depth) {
    const auto ranges = ranges_of(entry);
    if (ranges.empty()) {
      return false;
    }
    const std::size_t function = function_index(entry);
    const Dwarf_Word call_file = number_attribute(entry, DW_AT_call_file);
    const std::size_t file =
        call_file != 0 ? file_index(dwarf_filesrc(files_, call_file, nullptr, nullptr)) : 0;
    const auto line = static_cast<int>(number_attribute(entry, DW_AT_call_line));
    for (const auto& [begin, end] : ranges) {
      tables_.scopes.push_back({{begin, end, file, line}, function, depth});
    }
    return true;
  }

  void read_children(Dwarf_Die& parent, int depth, int nesting) {
    Dwarf_Die entry;
    if (nesting > deepest_nesting || dwarf_child(&parent, &entry) != 0) {
      return;
    }
    do {
      const int tag = dwarf_tag(&entry);
      if (tag == DW_TAG_subprogram || tag == DW_TAG_inlined_subroutine) {
        const int own_depth = tag == DW_TAG_subprogram ? 0 : depth;
        const bool has_code = own_depth != without_code && read_function(entry, own_depth);
        read_children(entry, has_code ? own_depth + 1 : without_code, nesting + 1);
      } else if (tag == DW_TAG_lexical_block || tag == DW_TAG_namespace ||
                 tag == DW_TAG_structure_type || tag == DW_TAG_class_type) {
        read_children(entry, depth, nesting + 1);
      }
    } while (go_to_sibling(entry, steps_left_));
  }

  // libdw sorts the rows by address, which mixes those of removed functions with the rest. So a
  // row counts only inside a function that was kept, and lasts until the next row or its end.
  void read_lines(Dwarf_Die& unit, const std::map<std::uint32_t, std::uint32_t>& kept) {
    Dwarf_Lines* rows = nullptr;
    std::size_t count = 0;
    if (dwarf_getsrclines(&unit, &rows, &count) != 0) {
      return;
    }
    const std::size_t first = tables_.lines.size();
    for (std::size_t index = 0; index < count && --steps_left_ > 0; ++index) {
      Dwarf_Line* row = dwarf_onesrcline(rows, index);
      Dwarf_Addr address = 0;
      int line = 0;
      bool ends_sequence = false;
      bool begins_statement = false;
      dwarf_lineaddr(row, &address);
      dwarf_lineno(row, &line);
      dwarf_lineendsequence(row, &ends_sequence);
      dwarf_linebeginstatement(row, &begins_statement);
      const auto after = kept.upper_bound(address);
      if (ends_sequence || line <= 0 || after == kept.begin() ||
          address >= std::prev(after)->second) {
        continue;
      }
      const auto begin = static_cast<std::uint32_t>(address);
      const std::size_t file = file_index(dwarf_linesrc(row, nullptr, nullptr));
      if (tables_.lines.size() > first) {
        DebugTables::Line& previous = tables_.lines.back();
        previous.end = std::min(previous.end, begin);
        if (previous.begin >= previous.end) {
          // The mark of a statement is often a row of its own, with no code.
          begins_statement |=
              previous.begins_statement && previous.file == file && previous.line == line;
          tables_.lines.pop_back();
        }
      }
      tables_.lines.push_back({begin, std::prev(after)->second, file, line, begins_statement});
    }
  }

  std::size_t flash_size_;
  long steps_left_ = 1'000'000;  // entries and rows
  DebugTables tables_;
  std::map<std::string, std::size_t> indexes_;
  SymbolNames symbol_names_;
  std::filesystem::path folder_;
  Dwarf_Files* files_ = nullptr;
  std::map<const char*, std::size_t> unit_files_;
};

}  // namespace

DebugTables read_debug_tables(const ElfFile& file, std::size_t flash_size) {
  TableReader reader(flash_size);
  for_each_unit(file, [&](Dwarf_Die& unit) {
    reader.read_unit(unit);
    return reader.has_steps_left();
  });
  return reader.take_tables();
}

}  // namespace avrhil
