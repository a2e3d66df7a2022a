#include <fmt/core.h>

#include <numeric>

#include "simulator/image/formats.hpp"
#include "simulator/image/memory_loader.hpp"
#include "simulator/support/error.hpp"

namespace avrhil {
namespace {

enum RecordType : std::uint8_t {
  data_record,
  end_record,
  segment_base,
  segment_start,
  linear_base,
  linear_start,
};

struct Record {
  std::uint8_t type;
  std::uint32_t offset;
  std::string data;
};

std::uint32_t big_endian_word(std::string_view bytes) {
  return static_cast<std::uint8_t>(bytes[0]) << 8 | static_cast<std::uint8_t>(bytes[1]);
}

std::string decode_digits(std::string_view digits, const std::string& origin) {
  const std::size_t stray = digits.find_first_not_of("0123456789abcdefABCDEF");
  if (stray != std::string_view::npos) {
    throw InputError(origin, fmt::format("character {} is not a hexadecimal digit", stray + 2));
  }
  if (digits.size() % 2 != 0 || digits.size() < 10) {
    throw InputError(origin, "the record is cut short");
  }
  const auto value = [](char digit) {
    return digit <= '9' ? digit - '0' : (digit | 0x20) - 'a' + 10;
  };
  std::string bytes;
  for (std::size_t index = 0; index < digits.size(); index += 2) {
    bytes += static_cast<char>(value(digits[index]) << 4 | value(digits[index + 1]));
  }
  return bytes;
}

Record parse_record(std::string_view line, const std::string& origin) {
  if (!line.starts_with(':')) {
    throw InputError(origin, "an Intel HEX record starts with \":\"");
  }
  const std::string bytes = decode_digits(line.substr(1), origin);
  const std::size_t length = static_cast<std::uint8_t>(bytes[0]);
  if (length != bytes.size() - 5) {
    throw InputError(origin, fmt::format("the record announces {} data bytes but holds {}", length,
                                         bytes.size() - 5));
  }
  const auto wanted =
      static_cast<std::uint8_t>(-std::accumulate(bytes.begin(), bytes.end() - 1, 0));
  const auto given = static_cast<std::uint8_t>(bytes.back());
  if (given != wanted) {
    throw InputError(origin, fmt::format("the checksum is {:02X} where the record's bytes give "
                                         "{:02X}; the file is damaged",
                                         given, wanted));
  }
  return {static_cast<std::uint8_t>(bytes[3]), big_endian_word(bytes.substr(1, 2)),
          bytes.substr(4, length)};
}

void require_length(const Record& record, std::size_t length, const std::string& origin) {
  if (record.data.size() != length) {
    throw InputError(origin, fmt::format("a record of type {:02X} holds {} data bytes, not {}",
                                         record.type, length, record.data.size()));
  }
}

std::string_view take_line(std::string_view& text) {
  std::string_view line = text.substr(0, text.find('\n'));
  text.remove_prefix(std::min(line.size() + 1, text.size()));
  line.remove_prefix(std::min(line.find_first_not_of(" \t"), line.size()));
  return line.substr(0, line.find_last_not_of(" \t") + 1);
}

}  // namespace

Image parse_hex(std::string_view text, const std::string& path) {
  Image image{.path = path};
  MemoryLoader loader(image);
  std::uint64_t base = 0;
  bool ended = false;
  std::string origin = path;
  for (std::size_t number = 1; !text.empty(); ++number) {
    const std::string_view line = take_line(text);
    if (line.empty()) {
      continue;
    }
    origin = fmt::format("{}:{}", path, number);
    if (ended) {
      throw InputError(origin, "more follows the end record; were two files joined?");
    }
    const Record record = parse_record(line, origin);
    switch (record.type) {
      case data_record:
        loader.load(base + record.offset, record.data, origin);
        break;
      case end_record:
        require_length(record, 0, origin);
        ended = true;
        break;
      case segment_base:
      case linear_base:
        require_length(record, 2, origin);
        base = std::uint64_t{big_endian_word(record.data)} << (record.type == linear_base ? 16 : 4);
        break;
      case segment_start:
      case linear_start:
        // An AVR starts where its fuses say, whatever the file asks.
        require_length(record, 4, origin);
        break;
      default:
        throw InputError(origin,
                         fmt::format("no record type {:02X}; Intel HEX has 00 to 05", record.type));
    }
  }
  if (!ended) {
    throw InputError(origin, "the end record (:00000001FF) is missing; the file is cut short");
  }
  loader.finish();
  return image;
}

}  // namespace avrhil
