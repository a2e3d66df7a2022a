#include "score_store.hpp"

#include "storage.hpp"

namespace genius {
namespace {

// There are two slots. A slot is known by its first address.
constexpr uint8_t first_slot = 0;
constexpr uint8_t second_slot = 16;
constexpr uint8_t no_slot = 0xFF;

constexpr uint8_t version_offset = 0;
constexpr uint8_t generation_offset = 1;
constexpr uint8_t scores_offset = 2;
constexpr uint8_t checksum_offset = scores_offset + 2 * table_size;

constexpr uint8_t version = 1;
constexpr uint8_t unused = 0xFF;

uint16_t read_word(uint8_t address) {
  return read_stored(address) | static_cast<uint16_t>(read_stored(address + 1)) << 8;
}

void write_word(uint8_t address, uint16_t value) {
  write_stored(address, value & 0xFF);
  write_stored(address + 1, value >> 8);
}

// CRC-16/CCITT-FALSE of the generation and the scores.
uint16_t checksum(uint8_t slot) {
  uint16_t crc = 0xFFFF;
  for (uint8_t offset = generation_offset; offset < checksum_offset; ++offset) {
    crc ^= static_cast<uint16_t>(read_stored(slot + offset)) << 8;
    for (uint8_t bit = 0; bit < 8; ++bit) {
      crc = (crc & 0x8000) != 0 ? (crc << 1) ^ 0x1021 : crc << 1;
    }
  }
  return crc;
}

bool is_valid(uint8_t slot) {
  return read_stored(slot + version_offset) == version &&
         read_word(slot + checksum_offset) == checksum(slot);
}

uint8_t next_generation(uint8_t slot) {
  return read_stored(slot + generation_offset) + 1;
}

// A needless write here could be cut short at the very value that revives an abandoned save.
void retire(uint8_t slot) {
  if (read_stored(slot + version_offset) == version) {
    write_stored(slot + version_offset, unused);
  }
}

uint8_t current_slot() {
  if (!is_valid(second_slot)) {
    return is_valid(first_slot) ? first_slot : no_slot;
  }
  const bool first_is_newer =
      read_stored(first_slot + generation_offset) == next_generation(second_slot);
  return first_is_newer && is_valid(first_slot) ? first_slot : second_slot;
}

}  // namespace

ScoreTable load_scores() {
  ScoreTable table = {};
  const uint8_t slot = current_slot();
  for (uint8_t place = 0; slot != no_slot && place < table_size; ++place) {
    table.insert(read_word(slot + scores_offset + 2 * place));
  }
  return table;
}

void save_scores(const ScoreTable& table) {
  const uint8_t old_slot = current_slot();
  const uint8_t slot = old_slot == first_slot ? second_slot : first_slot;
  // A cut can leave any value in the byte being written. The slot is therefore unused for as long
  // as it is incomplete, and the one write of its version is what makes it count.
  retire(slot);
  write_stored(slot + generation_offset, old_slot == no_slot ? 0 : next_generation(old_slot));
  for (uint8_t place = 0; place < table_size; ++place) {
    write_word(slot + scores_offset + 2 * place, table.scores[place]);
  }
  write_word(slot + checksum_offset, checksum(slot));
  write_stored(slot + version_offset, version);
  // Otherwise damage to the new table would bring the old one back.
  if (old_slot != no_slot) {
    retire(old_slot);
  }
}

}  // namespace genius
