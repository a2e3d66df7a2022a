#include "simulator/image/elf_file.hpp"

#include <fmt/core.h>

#include <cstring>

#include "simulator/support/error.hpp"

namespace avrhil {
namespace {

// Each segment may cover the whole file, so their number bounds the time to load them.
constexpr std::size_t most_segments = 256;

std::string machine_name(unsigned machine) {
  switch (machine) {
    case EM_386:
      return "x86";
    case EM_X86_64:
      return "x86-64";
    case EM_ARM:
    case EM_AARCH64:
      return "ARM";
    case EM_XTENSA:
      return "Xtensa (ESP32 or ESP8266)";
    case EM_RISCV:
      return "RISC-V";
    default:
      return fmt::format("machine type {}", machine);
  }
}

}  // namespace

std::string_view table_string(std::string_view table, std::size_t offset) {
  const std::string_view rest = offset < table.size() ? table.substr(offset, 1024) : "";
  return rest.substr(0, rest.find('\0'));
}

ElfFile::ElfFile(std::string_view bytes, std::string path) : bytes_(bytes), path_(std::move(path)) {
  read_header();
  elf_version(EV_CURRENT);
  elf_.reset(elf_memory(bytes_.data(), bytes_.size()));
  if (!elf_ || elf_kind(handle()) != ELF_K_ELF) {
    throw_damaged("its header is not valid");
  }
  read_sections();
}

void ElfFile::throw_damaged(std::string_view cause) const {
  throw InputError(path_, fmt::format("the ELF file is damaged: {}", cause));
}

std::string_view ElfFile::bytes_at(std::uint64_t offset, std::uint64_t size,
                                   std::string_view what) const {
  if (size > 0 && offset + size > bytes_.size()) {
    throw InputError(path_, fmt::format("the ELF file is cut short or damaged: it has {} bytes, "
                                        "and {} ends at byte {}",
                                        bytes_.size(), what, offset + size));
  }
  return size > 0 ? std::string_view(bytes_).substr(offset, size) : "";
}

// Checked before libelf sees it, as libelf allocates by the counts and hides a missing table.
void ElfFile::read_header() {
  std::memcpy(&header_, bytes_at(0, sizeof header_, "its header").data(), sizeof header_);
  if (header_.e_machine != EM_AVR) {
    throw InputError(
        path_, fmt::format("was built for {}, not for an AVR", machine_name(header_.e_machine)));
  }
  if (header_.e_ident[EI_CLASS] != ELFCLASS32 || header_.e_ident[EI_DATA] != ELFDATA2LSB) {
    throw_damaged("an AVR file is 32-bit and little-endian");
  }
  if (header_.e_type != ET_EXEC) {
    throw InputError(path_, "is an object file or a library, not a linked program");
  }
  const bool has_sections = header_.e_shoff != 0 || header_.e_shnum != 0;
  if (header_.e_phnum > most_segments ||
      (header_.e_phnum != 0 && header_.e_phentsize != sizeof(Elf32_Phdr)) ||
      (has_sections && (header_.e_shnum == 0 || header_.e_shentsize != sizeof(Elf32_Shdr)))) {
    throw_damaged("its header gives a table an impossible size");
  }
  bytes_at(header_.e_phoff, header_.e_phnum * sizeof(Elf32_Phdr), "its table of segments");
  bytes_at(header_.e_shoff, header_.e_shnum * sizeof(Elf32_Shdr), "its table of sections");
}

void ElfFile::read_sections() {
  for (std::size_t index = 0; index < header_.e_shnum; ++index) {
    const Elf32_Shdr* stored = elf32_getshdr(elf_getscn(handle(), index));
    if (stored == nullptr) {
      throw_damaged("its table of sections cannot be read");
    }
    ElfSection& section = sections_.emplace_back();
    std::memcpy(&section.header, stored, sizeof section.header);
    if (section.header.sh_type != SHT_NOBITS && section.header.sh_type != SHT_NULL) {
      section.bytes = bytes_at(section.header.sh_offset, section.header.sh_size, "a section");
    }
  }
  if (sections_.empty()) {
    return;
  }
  const std::size_t names = header_.e_shstrndx;
  if (names >= sections_.size() || sections_[names].header.sh_type != SHT_STRTAB) {
    throw_damaged("the index of its section names is wrong");
  }
  for (ElfSection& section : sections_) {
    section.name = table_string(sections_[names].bytes, section.header.sh_name);
  }
}

std::vector<Elf32_Phdr> ElfFile::segments() const {
  std::vector<Elf32_Phdr> segments(header_.e_phnum);
  if (!segments.empty()) {
    const Elf32_Phdr* stored = elf32_getphdr(handle());
    if (stored == nullptr) {
      throw_damaged("its table of segments cannot be read");
    }
    std::memcpy(segments.data(), stored, segments.size() * sizeof(Elf32_Phdr));
  }
  return segments;
}

}  // namespace avrhil
