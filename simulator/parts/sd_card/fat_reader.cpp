#include <unicode/unistr.h>

#include <algorithm>
#include <set>
#include <sstream>

#include "simulator/parts/sd_card/fat.hpp"
#include "simulator/parts/sd_card/fat_layout.hpp"
#include "simulator/support/error.hpp"

namespace avrhil {
namespace {

constexpr std::uint64_t fewest_clusters_of_fat16 = 4085;
constexpr std::uint64_t fewest_clusters_of_fat32 = 65525;
constexpr std::size_t largest_folder = 65536 * fat::entry_bytes;
constexpr std::uint8_t deleted = 0xe5;
// Windows and SdFat keep a short name's case in these bits.
constexpr std::uint8_t lower_stem = 0x08;
constexpr std::uint8_t lower_extension = 0x10;

std::uint32_t get(std::string_view bytes, std::size_t at, std::size_t width) {
  std::uint32_t value = 0;
  for (std::size_t index = width; index-- > 0;) {
    value = value << 8 | static_cast<std::uint8_t>(bytes[at + index]);
  }
  return value;
}

struct Entry {
  std::string name;
  std::string short_name;
  bool is_folder = true;
  std::uint32_t cluster = 0;  // 0 for the top folder
  std::uint32_t size = 0;
};

std::string short_name_of(std::string_view entry) {
  const auto part = [&](std::size_t at, std::size_t length, std::uint8_t case_bit) {
    std::string text(entry.substr(at, length));
    text.resize(text.find_last_not_of(' ') + 1);
    return (get(entry, 12, 1) & case_bit) != 0 ? lower_case(text) : text;
  };
  const std::string extension = part(8, 3, lower_extension);
  return part(0, 8, lower_stem) + (extension.empty() ? "" : ".") + extension;
}

// The firmware may have written anything, so no number on the card is trusted.
class VolumeReader {
 public:
  explicit VolumeReader(const CardMemory& card) : card_(card) {
    if (!mount(0)) {
      mount(get(card.block(0), 454, 4));
    }
  }

  std::optional<Entry> find(const std::string& path) const {
    if (clusters_ == 0) {
      return std::nullopt;
    }
    Entry found;
    std::istringstream names(lower_case(path));
    for (std::string name; std::getline(names, name, '/');) {
      if (name.empty()) {
        continue;
      }
      const std::vector<Entry> entries = list(found).value_or(std::vector<Entry>());
      const auto entry = std::ranges::find_if(entries, [&](const Entry& each) {
        return lower_case(each.name) == name || lower_case(each.short_name) == name;
      });
      if (entry == entries.end()) {
        return std::nullopt;
      }
      found = *entry;
    }
    return found;
  }

  std::optional<std::string> read(const Entry& file) const {
    std::string bytes = follow(file.cluster, file.size);
    if (file.is_folder || bytes.size() < file.size) {
      return std::nullopt;
    }
    bytes.resize(file.size);
    return bytes;
  }

  std::optional<std::vector<Entry>> list(const Entry& folder) const {
    if (!folder.is_folder) {
      return std::nullopt;
    }
    const std::uint32_t cluster = folder.cluster == 0 ? root_cluster_ : folder.cluster;
    const std::string bytes =
        cluster == 0 ? blocks(root_, data_ - root_) : follow(cluster, largest_folder);
    std::vector<Entry> entries;
    std::u16string long_name;
    std::uint32_t sum = 0;
    for (std::size_t at = 0; at < bytes.size() && bytes[at] != 0; at += fat::entry_bytes) {
      const std::string_view entry = std::string_view(bytes).substr(at, fat::entry_bytes);
      const std::uint32_t attributes = get(entry, 11, 1);
      const bool is_in_use = get(entry, 0, 1) != deleted && entry[0] != '.';
      if (is_in_use && attributes == fat::piece_of_long_name) {
        std::u16string piece;
        for (const std::size_t place : fat::long_name_places) {
          piece += static_cast<char16_t>(get(entry, place, 2));
        }
        constexpr std::size_t longest = 260;
        long_name.erase((entry[0] & fat::last_piece) != 0 ? 0
                                                          : std::min(longest, long_name.size()));
        long_name.insert(0, piece);
        sum = get(entry, 13, 1);
        continue;
      }
      if (is_in_use && (attributes & fat::label) == 0) {
        const std::uint32_t high = root_cluster_ != 0 ? get(entry, 20, 2) << 16 : 0;
        entries.push_back({"", short_name_of(entry), (attributes & fat::folder) != 0,
                           high | get(entry, 26, 2), get(entry, 28, 4)});
        if (sum == fat::checksum(entry.substr(0, fat::short_name_bytes))) {
          icu::UnicodeString(long_name.c_str()).toUTF8String(entries.back().name);
        }
        if (entries.back().name.empty()) {
          entries.back().name = entries.back().short_name;
        }
      }
      long_name.clear();
    }
    return entries;
  }

 private:
  bool mount(std::uint64_t start) {
    const std::string_view boot = card_.block(start);
    const auto either = [&](std::size_t short_at, std::size_t long_at) -> std::uint64_t {
      return get(boot, short_at, 2) != 0 ? get(boot, short_at, 2) : get(boot, long_at, 4);
    };
    cluster_blocks_ = get(boot, 13, 1);
    table_ = start + get(boot, 14, 2);
    root_ = table_ + get(boot, 16, 1) * either(22, 36);
    data_ = root_ + (get(boot, 17, 2) * fat::entry_bytes + CardMemory::block_bytes - 1) /
                        CardMemory::block_bytes;
    const std::uint64_t end = start + either(19, 32);
    if (get(boot, 11, 2) != CardMemory::block_bytes || cluster_blocks_ == 0 || root_ == table_ ||
        end <= data_) {
      return false;
    }
    clusters_ = (end - data_) / cluster_blocks_;
    const bool is_fat32 = clusters_ >= fewest_clusters_of_fat32 || root_ == data_;
    entry_bits_ = is_fat32 ? 32 : (clusters_ >= fewest_clusters_of_fat16 ? 16 : 12);
    root_cluster_ = is_fat32 ? get(boot, 44, 4) : 0;
    return true;
  }

  std::string blocks(std::uint64_t first, std::uint64_t count) const {
    std::string bytes;
    for (std::uint64_t number = first; number < first + count && number < card_.blocks();
         ++number) {
      bytes += card_.block(number);
    }
    return bytes;
  }

  std::uint32_t next_cluster(std::uint64_t cluster) const {
    const std::uint64_t bit = cluster * entry_bits_;
    std::uint32_t value = 0;
    for (std::uint64_t at = bit / 8 + 4; at-- > bit / 8;) {
      value = value << 8 | get(card_.block(table_ + at / CardMemory::block_bytes),
                               at % CardMemory::block_bytes, 1);
    }
    return value >> bit % 8 & ((1U << std::min(entry_bits_, 28U)) - 1);
  }

  // The clusters of a chain, until they hold `enough` bytes.
  std::string follow(std::uint32_t cluster, std::size_t enough) const {
    std::string bytes;
    std::set<std::uint32_t> seen;
    while (bytes.size() < enough && cluster >= fat::first_cluster &&
           cluster - fat::first_cluster < clusters_ && seen.insert(cluster).second) {
      bytes += blocks(data_ + (cluster - fat::first_cluster) * cluster_blocks_, cluster_blocks_);
      cluster = next_cluster(cluster);
    }
    return bytes;
  }

  const CardMemory& card_;
  std::uint64_t cluster_blocks_ = 0;
  std::uint64_t table_ = 0;
  std::uint64_t root_ = 0;
  std::uint64_t data_ = 0;
  std::uint64_t clusters_ = 0;
  unsigned entry_bits_ = 0;
  std::uint32_t root_cluster_ = 0;
};

}  // namespace

std::optional<std::string> read_card_file(const CardMemory& card, const std::string& path) {
  const VolumeReader volume(card);
  const std::optional<Entry> file = volume.find(path);
  return file ? volume.read(*file) : std::nullopt;
}

std::optional<std::vector<std::string>> list_card_folder(const CardMemory& card,
                                                         const std::string& path) {
  const VolumeReader volume(card);
  const std::optional<Entry> folder = volume.find(path);
  const std::optional<std::vector<Entry>> entries = folder ? volume.list(*folder) : std::nullopt;
  if (!entries) {
    return std::nullopt;
  }
  std::vector<std::string> names;
  for (const Entry& entry : *entries) {
    names.push_back(entry.is_folder ? entry.name + "/" : entry.name);
  }
  std::ranges::sort(names);
  return names;
}

}  // namespace avrhil
