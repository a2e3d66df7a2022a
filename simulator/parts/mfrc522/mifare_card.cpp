#include "simulator/parts/mfrc522/mifare_card.hpp"

#include <algorithm>
#include <array>
#include <utility>

namespace avrhil {
namespace {

constexpr std::uint8_t request_idle = 0x26;
constexpr std::uint8_t wake_all = 0x52;
constexpr std::uint8_t first_select = 0x93;
constexpr std::uint8_t cascade_tag = 0x88;
constexpr std::uint8_t halt = 0x50;
constexpr std::uint8_t key_a = 0x60;
constexpr std::uint8_t key_b = 0x61;
constexpr std::uint8_t read_tag_block = 0x30;
constexpr std::uint8_t write_tag_block = 0xa0;
constexpr std::uint8_t write_page = 0xa2;

constexpr unsigned tag_block_bytes = 16;
constexpr unsigned page_bytes = 4;
constexpr unsigned sector_blocks = 4;
constexpr unsigned key_bytes = 6;
constexpr unsigned key_b_offset = 10;
constexpr std::array<std::uint8_t, 4> factory_access{0xff, 0x07, 0x80, 0x69};

RfidFrame acknowledge() {
  return {{0xa}, 4};
}

RfidFrame with_crc(std::vector<std::uint8_t> bytes) {
  append_crc(bytes);
  return {std::move(bytes)};
}

bool is_trailer(unsigned block) {
  return block % sector_blocks == sector_blocks - 1;
}

}  // namespace

std::uint16_t crc_a(std::span<const std::uint8_t> bytes, std::uint16_t preset) {
  unsigned crc = preset;
  for (const std::uint8_t byte : bytes) {
    crc ^= byte;
    for (int bit = 0; bit < 8; ++bit) {
      crc = crc >> 1 ^ ((crc & 1) != 0 ? 0x8408 : 0);
    }
  }
  return static_cast<std::uint16_t>(crc);
}

void append_crc(std::vector<std::uint8_t>& bytes) {
  const std::uint16_t crc = crc_a(bytes);
  bytes.push_back(crc & 0xff);
  bytes.push_back(crc >> 8);
}

MifareCard::MifareCard(Kind kind, Bytes uid)
    : kind_(kind),
      uid_(std::move(uid)),
      memory_(kind == Kind::classic_1k ? 1024
              : kind == Kind::mini     ? 320
                                       : 64) {
  Bytes start = cascade_part();
  if (kind == Kind::ultralight) {
    cascade_level_ = 1;
    const Bytes second = cascade_part();
    start.erase(start.begin());
    start.insert(start.end(), second.begin(), second.end());
  } else {
    for (auto end = memory_.end(); end != memory_.begin(); end -= sector_blocks * tag_block_bytes) {
      std::fill(end - tag_block_bytes, end, 0xff);
      std::ranges::copy(factory_access, end - tag_block_bytes + key_bytes);
    }
  }
  std::ranges::copy(start, memory_.begin());
}

void MifareCard::lose_power() {
  drop_out();
  is_halted_ = false;
}

// Whatever it does not expect sends it back to where it was before it was woken.
std::nullopt_t MifareCard::drop_out() {
  phase_ = Phase::idle;
  open_sector_.reset();
  block_to_write_.reset();
  return std::nullopt;
}

RfidFrame MifareCard::refuse() {
  drop_out();
  return {{static_cast<std::uint8_t>(kind_ == Kind::ultralight ? 0 : 4)}, 4};
}

std::optional<RfidFrame> MifareCard::answer(const RfidFrame& frame, bool is_enciphered) {
  if (is_enciphered != open_sector_.has_value() || frame.bytes.empty()) {
    return drop_out();
  }
  if (frame.bytes.size() == 1 && frame.last_bits == 7) {
    return wake(frame.bytes.front() & 0x7f);
  }
  if (phase_ == Phase::idle || frame.last_bits != 0 || frame.bytes.size() < 2) {
    return drop_out();
  }
  if (phase_ == Phase::ready) {
    return select(frame.bytes);
  }
  if (frame.bytes.size() < 4 || crc_a(frame.bytes) != 0) {
    return drop_out();
  }
  return obey({frame.bytes.begin(), frame.bytes.end() - 2});
}

std::optional<RfidFrame> MifareCard::wake(std::uint8_t command) {
  if (phase_ != Phase::idle || !(command == wake_all || (command == request_idle && !is_halted_))) {
    return drop_out();
  }
  phase_ = Phase::ready;
  cascade_level_ = 0;
  return RfidFrame{{static_cast<std::uint8_t>(uid_.size() == 4 ? 0x04 : 0x44), 0}};
}

// Four bytes of the UID, and their check byte.
MifareCard::Bytes MifareCard::cascade_part() const {
  Bytes part = uid_.size() == 4 || cascade_level_ == 1
                   ? Bytes(uid_.end() - 4, uid_.end())
                   : Bytes{cascade_tag, uid_[0], uid_[1], uid_[2]};
  part.push_back(part[0] ^ part[1] ^ part[2] ^ part[3]);
  return part;
}

std::optional<RfidFrame> MifareCard::select(const Bytes& frame) {
  const Bytes part = cascade_part();
  const std::size_t known = std::min(frame.size() - 2, part.size());
  if (frame[0] != first_select + 2 * cascade_level_ || frame[1] != (known + 2) << 4 ||
      !std::equal(frame.begin() + 2, frame.begin() + 2 + static_cast<int>(known), part.begin())) {
    return drop_out();
  }
  if (known < part.size()) {
    return RfidFrame{{part.begin() + static_cast<int>(known), part.end()}};
  }
  if (frame.size() != part.size() + 4 || crc_a(frame) != 0) {
    return drop_out();
  }
  if (uid_.size() > 4 && cascade_level_++ == 0) {
    return with_crc({0x04});
  }
  phase_ = Phase::active;
  return with_crc({static_cast<std::uint8_t>(kind_ == Kind::classic_1k ? 0x08
                                             : kind_ == Kind::mini     ? 0x09
                                                                       : 0x00)});
}

bool MifareCard::authenticate(std::span<const std::uint8_t> request, bool is_enciphered) {
  const unsigned sector = request[1] / sector_blocks;
  const unsigned end = (sector + 1) * sector_blocks * tag_block_bytes;
  const unsigned key = end - tag_block_bytes + (request[0] == key_b ? key_b_offset : 0);
  if (phase_ != Phase::active || kind_ == Kind::ultralight ||
      is_enciphered != open_sector_.has_value() || (request[0] != key_a && request[0] != key_b) ||
      end > memory_.size() ||
      !std::ranges::equal(request.subspan(2, key_bytes),
                          std::span(memory_).subspan(key, key_bytes)) ||
      !std::ranges::equal(request.last(4), std::span(uid_).last(4))) {
    drop_out();
    return false;
  }
  open_sector_ = sector;
  return true;
}

bool MifareCard::may_use(unsigned block) const {
  return kind_ == Kind::ultralight ? block * page_bytes < memory_.size()
                                   : open_sector_ == block / sector_blocks;
}

std::optional<RfidFrame> MifareCard::obey(const Bytes& command) {
  if (const std::optional<unsigned> block = std::exchange(block_to_write_, std::nullopt)) {
    return command.size() == tag_block_bytes ? write(*block, command) : refuse();
  }
  const unsigned block = command[1];
  switch (command[0]) {
    case halt:
      is_halted_ = true;
      return drop_out();
    case read_tag_block:
      return may_use(block) ? read(block) : refuse();
    case write_tag_block:
      if (!may_use(block) || block == 0) {
        return refuse();
      }
      block_to_write_ = block;
      return acknowledge();
    case write_page:
      return kind_ == Kind::ultralight && may_use(block) && command.size() == 2 + page_bytes
                 ? write(block, std::span(command).last(page_bytes))
                 : refuse();
    default:
      unmodelled_ = "commands other than read, write and halt";
      return refuse();
  }
}

RfidFrame MifareCard::read(unsigned block) {
  const unsigned start = block * (kind_ == Kind::ultralight ? page_bytes : tag_block_bytes);
  Bytes data(tag_block_bytes);
  for (unsigned index = 0; index < tag_block_bytes; ++index) {
    data[index] = memory_[(start + index) % memory_.size()];
  }
  if (kind_ != Kind::ultralight && is_trailer(block)) {
    std::fill_n(data.begin(), key_bytes, 0);  // key A can never be read
  }
  return with_crc(std::move(data));
}

RfidFrame MifareCard::write(unsigned block, std::span<const std::uint8_t> data) {
  if (kind_ != Kind::ultralight) {
    if (is_trailer(block) &&
        !std::ranges::equal(data.subspan(key_bytes, 3), std::span(factory_access).first(3))) {
      unmodelled_ = "access bits other than the factory's";
    }
    std::ranges::copy(data, &memory_[std::size_t{block} * tag_block_bytes]);
    return acknowledge();
  }
  if (block < 2) {
    return refuse();
  }
  // Page 2 ends with the lock bits, and page 3 is bits that can only be set.
  unmodelled_ = block == 2 ? "lock bits" : unmodelled_;
  for (unsigned index = block == 2 ? 2 : 0; index < page_bytes; ++index) {
    std::uint8_t& byte = memory_[block * page_bytes + index];
    byte = data[index] | (block < 4 ? byte : 0);
  }
  return acknowledge();
}

}  // namespace avrhil
