#include "harness/gdb/state_access.hpp"

#include <algorithm>

#include "harness/gdb/handler_prologue.hpp"
#include "harness/gdb/packets.hpp"

namespace avrhil::gdb {
namespace {

// The registers as one block of bytes: r0 to r31, SREG, SP in two bytes, PC in four.
constexpr std::uint32_t status_offset = 32;
constexpr std::uint32_t stack_pointer_offset = 33;
constexpr std::uint32_t program_counter_offset = 35;
constexpr std::uint32_t block_bytes = 39;

constexpr std::uint32_t stack_pointer_address = 0x5d;
constexpr std::uint32_t status_address = 0x5f;

std::uint32_t data_address_of(std::uint32_t offset) {
  if (offset < status_offset) {
    return offset;
  }
  return offset == status_offset ? status_address
                                 : stack_pointer_address + offset - stack_pointer_offset;
}

// Where a register lies in the block.
std::optional<Range> find_register(std::string_view number_text) {
  const auto number = hex_number(number_text);
  if (!number || *number > 34) {
    return std::nullopt;
  }
  if (*number == 34) {
    return Range{program_counter_offset, 4};
  }
  return Range{*number, *number == 33 ? 2U : 1U};
}

std::string register_block(const Target& target) {
  std::string block;
  for (std::uint32_t offset = 0; offset < program_counter_offset; ++offset) {
    block.push_back(static_cast<char>(target.read(Space::data, data_address_of(offset))));
  }
  for (int shift = 0; shift < 32; shift += 8) {
    block.push_back(static_cast<char>(target.program_counter() >> shift));
  }
  return block;
}

std::string store_register_block(Target& target, const std::string& block) {
  std::uint32_t counter = 0;
  for (std::uint32_t offset = block_bytes; offset-- > program_counter_offset;) {
    counter = counter << 8 | static_cast<std::uint8_t>(block[offset]);
  }
  if (counter != target.program_counter()) {
    if (!is_code_address(target, counter)) {
      return reply_out_of_range;
    }
    target.set_program_counter(counter);
  }
  // A store to SREG or SP has side effects, so what keeps its value is left alone.
  const std::string before = register_block(target);
  for (std::uint32_t offset = program_counter_offset; offset-- > 0;) {
    if (block[offset] != before[offset]) {
      target.write(Space::data, data_address_of(offset), static_cast<std::uint8_t>(block[offset]));
    }
  }
  return reply_ok;
}

struct Place {
  Space space;
  std::uint32_t address;
  std::uint32_t room;  // bytes from here to the end of the space
};

Place locate(const Target& target, std::uint32_t address) {
  Place place{Space::flash, address, 0};
  if (address >= eeprom_base) {
    place = {Space::eeprom, address - eeprom_base, 0};
  } else if (address >= data_base) {
    place = {Space::data, address - data_base, 0};
  }
  const std::uint32_t size = target.size(place.space);
  place.room = size - std::min(size, place.address);
  return place;
}

using Decoder = std::optional<std::string> (*)(std::string_view);

std::string store_memory(Target& target, std::string_view arguments, Decoder decode) {
  const std::size_t colon = arguments.find(':');
  if (colon == std::string_view::npos) {
    return reply_malformed;
  }
  const auto range = parse_range(arguments.substr(0, colon));
  const auto bytes = decode(arguments.substr(colon + 1));
  if (!range || !bytes || bytes->size() != range->length) {
    return reply_malformed;
  }
  Place place = locate(target, range->address);
  if (range->length > place.room) {
    return reply_out_of_range;
  }
  for (const char byte : *bytes) {
    target.write(place.space, place.address++, static_cast<std::uint8_t>(byte));
  }
  return reply_ok;
}

}  // namespace

std::optional<Range> parse_range(std::string_view text) {
  const std::size_t comma = text.find(',');
  if (comma == std::string_view::npos) {
    return std::nullopt;
  }
  const auto address = hex_number(text.substr(0, comma));
  const auto length = hex_number(text.substr(comma + 1));
  if (!address || !length) {
    return std::nullopt;
  }
  return Range{*address, *length};
}

bool is_code_address(const Target& target, std::uint32_t address) {
  return address < target.size(Space::flash) && address % 2 == 0;
}

std::string read_registers(const Target& target, std::string_view arguments) {
  return arguments.empty() ? to_hex(register_block(target)) : reply_malformed;
}

std::string write_registers(Target& target, std::string_view arguments) {
  const auto block = from_hex(arguments);
  if (!block || block->size() != block_bytes) {
    return reply_malformed;
  }
  return store_register_block(target, *block);
}

std::string read_register(const Target& target, std::string_view arguments) {
  const auto range = find_register(arguments);
  if (!range) {
    return reply_malformed;
  }
  return to_hex(register_block(target).substr(range->address, range->length));
}

std::string write_register(Target& target, std::string_view arguments) {
  const std::size_t equals = arguments.find('=');
  if (equals == std::string_view::npos) {
    return reply_malformed;
  }
  const auto range = find_register(arguments.substr(0, equals));
  const auto bytes = from_hex(arguments.substr(equals + 1));
  if (!range || !bytes || bytes->size() != range->length) {
    return reply_malformed;
  }
  std::string block = register_block(target);
  block.replace(range->address, range->length, *bytes);
  return store_register_block(target, block);
}

std::string read_memory(const Target& target, std::string_view arguments) {
  const auto range = parse_range(arguments);
  if (!range || range->length == 0) {
    return reply_malformed;
  }
  const Place place = locate(target, range->address);
  if (place.room == 0) {
    return reply_out_of_range;
  }
  // The protocol lets a reply be shorter than asked.
  const std::uint32_t length =
      std::min({range->length, place.room, static_cast<std::uint32_t>(largest_packet / 2)});
  std::string bytes;
  for (std::uint32_t index = 0; index < length; ++index) {
    bytes.push_back(static_cast<char>(target.read(place.space, place.address + index)));
  }
  return to_hex(place.space == Space::flash ? for_unwinding(target, place.address, bytes) : bytes);
}

std::string write_memory(Target& target, std::string_view arguments) {
  return store_memory(target, arguments, from_hex);
}

std::string write_binary_memory(Target& target, std::string_view arguments) {
  return store_memory(target, arguments, from_escaped);
}

}  // namespace avrhil::gdb
