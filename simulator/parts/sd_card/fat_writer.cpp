#include <fmt/core.h>
#include <unicode/unistr.h>

#include <algorithm>
#include <set>

#include "simulator/parts/sd_card/fat.hpp"
#include "simulator/parts/sd_card/fat_layout.hpp"
#include "simulator/support/error.hpp"

namespace avrhil {
namespace {

constexpr std::size_t block_bytes = CardMemory::block_bytes;
constexpr std::uint32_t partition_start = 64;
constexpr std::size_t root_entries = 512;
constexpr std::uint32_t most_clusters = 65'000;
constexpr std::uint16_t end_of_chain = 0xffff;
constexpr int longest_name = 255;
// Every file is of 1 January 2025, so that a run does not depend on the host's dates.
constexpr std::uint16_t file_date = (2025 - 1980) << 9 | 1 << 5 | 1;

void put(std::string& bytes, std::size_t at, std::size_t width, std::uint64_t value) {
  for (std::size_t index = 0; index < width; ++index) {
    bytes.at(at + index) = static_cast<char>(value >> 8 * index);
  }
}

std::string entry(const std::string& short_name, bool is_folder, std::uint32_t cluster,
                  std::size_t size) {
  std::string bytes = short_name;
  bytes.resize(fat::entry_bytes);
  put(bytes, 11, 1, is_folder ? fat::folder : fat::archive);
  for (const std::size_t date : {16, 18, 24}) {
    put(bytes, date, 2, file_date);
  }
  put(bytes, 26, 2, cluster);
  put(bytes, 28, 4, size);
  return bytes;
}

std::string in_capitals(std::string_view text) {
  std::string letters;
  for (const char letter : text) {
    if (letter >= 'a' && letter <= 'z') {
      letters += static_cast<char>(letter - 'a' + 'A');
    } else if (letter != ' ' && letter != '.') {
      const bool is_allowed = letter > ' ' && letter < '\x7f' &&
                              std::string_view("+,;=[]").find(letter) == std::string_view::npos;
      letters += is_allowed ? letter : '_';
    }
  }
  return letters;
}

struct ShortName {
  explicit ShortName(const std::string& name) {
    const std::size_t found = name.rfind('.');
    const std::size_t dot = found == 0 ? std::string::npos : found;
    stem = in_capitals(name.substr(0, dot)).substr(0, 8);
    extension = dot == std::string::npos ? "" : in_capitals(name.substr(dot)).substr(0, 3);
  }
  std::string text() const { return extension.empty() ? stem : stem + "." + extension; }
  // A number tells apart the names that were cut short: "LONGNA~1".
  std::string field(int number = 0) const {
    const std::string tail = number == 0 ? "" : "~" + std::to_string(number);
    return fmt::format("{:8}{:3}", stem.substr(0, 8 - tail.size()) + tail, extension);
  }

  std::string stem;
  std::string extension;
};

std::string long_name_entries(const std::string& name, const std::string& short_name) {
  const icu::UnicodeString letters = icu::UnicodeString::fromUTF8(name);
  const int each = fat::long_name_places.size();
  const int pieces = (letters.length() + each - 1) / each;
  std::string entries;
  for (int piece = pieces; piece > 0; --piece) {
    std::string bytes(fat::entry_bytes, '\0');
    put(bytes, 0, 1, piece | (piece == pieces ? fat::last_piece : 0));
    put(bytes, 11, 1, fat::piece_of_long_name);
    put(bytes, 13, 1, fat::checksum(short_name));
    int index = (piece - 1) * each;
    // Past the name's end come one 0 and then 0xffff, which is what charAt gives there.
    for (const std::size_t place : fat::long_name_places) {
      put(bytes, place, 2, index == letters.length() ? 0 : letters.charAt(index));
      ++index;
    }
    entries += bytes;
  }
  return entries;
}

void check_name(const std::string& name, std::set<std::string>& taken) {
  const bool is_allowed =
      name.find_first_of(R"("*/:<>?\|)") == std::string::npos &&
      std::ranges::none_of(name, [](unsigned char code) { return code < ' '; }) &&
      icu::UnicodeString::fromUTF8(name).length() <= longest_name;
  if (!is_allowed) {
    throw InputError(fmt::format(R"(FAT cannot hold the name "{}")", name));
  }
  if (!taken.insert(lower_case(name)).second) {
    throw InputError(fmt::format(R"(FAT cannot tell "{}" from a name in another case)", name));
  }
}

class VolumeWriter {
 public:
  explicit VolumeWriter(std::uint32_t card_blocks) : blocks_(card_blocks - partition_start) {
    while (blocks_ / cluster_blocks_ > most_clusters) {
      cluster_blocks_ *= 2;
    }
    table_blocks_ = 2 * (blocks_ / cluster_blocks_ + fat::first_cluster) / block_bytes + 1;
  }

  std::string image(const std::vector<CardFile>& files) {
    std::string root = fill(files, std::nullopt, 0);
    if (root.size() > root_bytes) {
      throw InputError(
          "the card's top folder has room for 512 entries, and a name in lower case "
          "takes two or more; put some files in a folder");
    }
    root.resize(root_bytes);
    std::string table(table_blocks_ * block_bytes, '\0');
    for (std::size_t cluster = 0; cluster < chains_.size(); ++cluster) {
      put(table, 2 * cluster, 2, chains_[cluster]);
    }
    return partition_table() + boot_block() + table + table + root + data_;
  }

 private:
  static constexpr std::size_t root_bytes = root_entries * fat::entry_bytes;

  std::size_t cluster_bytes() const { return cluster_blocks_ * block_bytes; }

  std::string partition_table() const {
    std::string bytes(partition_start * block_bytes, '\0');
    constexpr std::uint32_t no_cylinder = 0xfffffe;
    put(bytes, 447, 3, no_cylinder);
    put(bytes, 450, 1, blocks_ <= 0xffff ? 4 : 6);
    put(bytes, 451, 3, no_cylinder);
    put(bytes, 454, 4, partition_start);
    put(bytes, 458, 4, blocks_);
    put(bytes, 510, 2, 0xaa55);
    return bytes;
  }

  std::string boot_block() const {
    std::string bytes =
        "\xeb\x3c\x90"
        "AVRHIL  ";
    bytes.resize(block_bytes);
    put(bytes, 11, 2, block_bytes);
    put(bytes, 13, 1, cluster_blocks_);
    put(bytes, 14, 2, 1);  // blocks before the tables
    put(bytes, 16, 1, 2);  // copies of the table
    put(bytes, 17, 2, root_entries);
    blocks_ <= 0xffff ? put(bytes, 19, 2, blocks_) : put(bytes, 32, 4, blocks_);
    put(bytes, 21, 1, chains_.front());
    put(bytes, 22, 2, table_blocks_);
    put(bytes, 24, 2, 32);  // sectors of a track
    put(bytes, 26, 2, 2);   // heads
    put(bytes, 28, 4, partition_start);
    put(bytes, 36, 1, 0x80);
    put(bytes, 38, 1, 0x29);  // a serial number, a label and the type follow
    bytes.replace(43, 19, "NO NAME    FAT16   ");
    put(bytes, 510, 2, 0xaa55);
    return bytes;
  }

  // Gives the first of its clusters, or 0 if it needs none.
  std::uint32_t reserve(std::size_t bytes) {
    const std::size_t first = chains_.size();
    const std::size_t count = (bytes + cluster_bytes() - 1) / cluster_bytes();
    const std::size_t clusters =
        (blocks_ - 1 - 2 * table_blocks_ - root_bytes / block_bytes) / cluster_blocks_;
    if (first - fat::first_cluster + count > clusters) {
      throw InputError("the files do not fit on the card");
    }
    for (std::size_t index = 1; index <= count; ++index) {
      chains_.push_back(index == count ? end_of_chain : first + index);
    }
    data_.resize(data_.size() + count * cluster_bytes());
    return count == 0 ? 0 : first;
  }

  void store(std::uint32_t cluster, const std::string& bytes) {
    if (!bytes.empty()) {
      data_.replace((cluster - fat::first_cluster) * cluster_bytes(), bytes.size(), bytes);
    }
  }

  std::uint32_t add(const CardFile& file, std::uint32_t parent) {
    // A folder's entries are "." and "..", and at most a short name and a long one for each file.
    std::size_t size = file.is_folder ? 2 * fat::entry_bytes : file.bytes.size();
    for (const CardFile& each : file.files) {
      size += fat::entry_bytes + long_name_entries(each.name, "").size();
    }
    const std::uint32_t cluster = reserve(size);
    store(cluster, file.is_folder ? fill(file.files, cluster, parent) : file.bytes);
    return cluster;
  }

  // Stores the files, and gives their folder's entries.
  std::string fill(const std::vector<CardFile>& files, std::optional<std::uint32_t> own,
                   std::uint32_t parent) {
    std::string entries =
        own ? entry(".          ", true, *own, 0) + entry("..         ", true, parent, 0) : "";
    const auto is_short = [](const std::string& name) {
      return lower_case(ShortName(name).text()) == lower_case(name);
    };
    std::set<std::string> names;
    std::set<std::string> fields;
    for (const CardFile& file : files) {
      check_name(file.name, names);
      fields.insert(is_short(file.name) ? ShortName(file.name).field() : "");
    }
    for (const CardFile& file : files) {
      const ShortName name(file.name);
      int number = is_short(file.name) ? 0 : 1;
      while (number > 0 && !fields.insert(name.field(number)).second) {
        ++number;
      }
      entries += name.text() == file.name ? "" : long_name_entries(file.name, name.field(number));
      entries +=
          entry(name.field(number), file.is_folder, add(file, own.value_or(0)), file.bytes.size());
    }
    return entries;
  }

  std::uint32_t blocks_;
  std::uint32_t cluster_blocks_ = 1;
  std::uint32_t table_blocks_ = 0;
  std::vector<std::uint16_t> chains_{0xfff8, end_of_chain};
  std::string data_;
};

}  // namespace

CardMemory format_card(const std::vector<CardFile>& files, std::uint32_t blocks) {
  return {VolumeWriter(blocks).image(files), blocks};
}

}  // namespace avrhil
