// An ELF file in memory, opened by libelf, whose tables have been checked to lie inside it.
#pragma once

#include <libelf.h>

#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace avrhil {

struct ElfSection {
  std::string_view name;
  Elf32_Shdr header;
  std::string_view bytes;
};

class ElfFile {
 public:
  // Throws InputError unless this is a whole, linked AVR program.
  ElfFile(std::string_view bytes, std::string path);
  ElfFile(const ElfFile&) = delete;
  ElfFile& operator=(const ElfFile&) = delete;
  ~ElfFile() = default;

  Elf* handle() const { return elf_.get(); }
  const Elf32_Ehdr& header() const { return header_; }
  const std::vector<ElfSection>& sections() const { return sections_; }
  std::vector<Elf32_Phdr> segments() const;
  std::string_view bytes_at(std::uint64_t offset, std::uint64_t size, std::string_view what) const;

 private:
  void read_header();
  void read_sections();
  [[noreturn]] void throw_damaged(std::string_view cause) const;

  std::string bytes_;
  std::string path_;
  std::unique_ptr<Elf, int (*)(Elf*)> elf_{nullptr, elf_end};
  Elf32_Ehdr header_{};
  std::vector<ElfSection> sections_;
};

// The zero-ended string at `offset` of a string table; empty when that lies outside it.
std::string_view table_string(std::string_view table, std::size_t offset);

}  // namespace avrhil
