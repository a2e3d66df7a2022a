#include "simulator/parts/sd_card/sd_card.hpp"

#include <fmt/core.h>

#include <utility>

#include "simulator/parts/sd_card/card_contents.hpp"
#include "simulator/parts/sd_card/card_registers.hpp"
#include "simulator/parts/settings.hpp"

namespace avrhil {
namespace {

using namespace std::chrono_literals;

constexpr Duration start_up_time = 30ms;
constexpr Duration access_time = 300us;
constexpr std::size_t command_bytes = 6;

constexpr unsigned application = 0x40;
enum CardCommand : std::uint8_t {
  go_idle = 0,
  start_as_mmc = 1,
  switch_function = 6,
  ask_interface = 8,
  send_specifics = 9,
  send_identity = 10,
  stop_transmission = 12,
  send_status = 13,
  set_block_length = 16,
  read_block = 17,
  read_blocks = 18,
  write_block = 24,
  write_blocks = 25,
  erase_from = 32,
  erase_to = 33,
  erase = 38,
  application_next = 55,
  read_conditions = 58,
  switch_crc = 59,
  send_card_status = application | 13,
  send_written_count = application | 22,
  set_erase_count = application | 23,
  start = application | 41,
  set_pull_up = application | 42,
  send_configuration = application | 51,
};

// Of the first byte of an answer.
constexpr std::uint8_t in_idle = 0x01;
constexpr std::uint8_t illegal_command = 0x04;
constexpr std::uint8_t crc_error = 0x08;
constexpr std::uint8_t address_error = 0x20;
constexpr std::uint8_t parameter_error = 0x40;

constexpr std::uint8_t nothing = 0xff;
constexpr std::uint8_t busy = 0x00;
constexpr std::uint8_t data_token = 0xfe;
constexpr std::uint8_t token_of_many = 0xfc;
constexpr std::uint8_t stop_token = 0xfd;
constexpr std::uint8_t out_of_range_token = 0x08;
constexpr std::uint8_t data_accepted = 0xe5;
constexpr std::uint8_t data_has_bad_crc = 0xeb;
constexpr std::uint8_t data_not_written = 0xed;

constexpr std::uint32_t high_capacity = 1U << 30;

}  // namespace

SdCard::SdCard(const PartDescription& description, Surroundings& surroundings)
    : Gauge(description, surroundings),
      has_high_capacity_(setting<std::string>(description, "kind") == "sdhc"),
      write_time_(surroundings.clock.cycles(setting<Duration>(description, "write_time"))),
      memory_(load_card(description, surroundings)),
      switch_(terminal("cd"), surroundings.circuit.ground(), Link::Kind::contact,
              "the switch of " + full_name(description)),
      write_end_(surroundings.scheduler, [this] { finish_write(); }),
      bus_(surroundings, full_name(description),
           {terminal("sck"), terminal("mosi"), terminal("cs"), &terminal("miso")}, {},
           {.select = [this] { return write_end_.is_set() ? busy : nothing; },
            .exchange = [this](std::uint8_t byte) { return exchange(byte); },
            .deselect =
                [this] {
                  Session& session = state_.session;
                  session.command.clear();
                  // Some drivers let go of the card between the blocks of one long read.
                  if (session.transfer != Transfer::read_many) {
                    session.answer.clear();
                  }
                  if (session.transfer == Transfer::read) {
                    session.transfer = Transfer::none;
                  }
                }}) {
  keep(state_, memory_);
  set_inserted(setting<bool>(description, "inserted"));
  bus_.reset();
}

void SdCard::set_inserted(bool is_inserted) {
  state_.is_inserted = is_inserted;
  switch_.set_closed(!is_inserted);
  if (!is_inserted) {
    lose_power();
  }
}

void SdCard::power_cycled() {
  lose_power();
  bus_.reset();
}

// A block that was being written keeps its old bytes.
void SdCard::lose_power() {
  write_end_.cancel();
  state_.session = {};
}

void SdCard::warn(const std::string& what) {
  surroundings().diagnostics.warn(full_name(description()) + " " + what);
}

std::uint8_t SdCard::exchange(std::uint8_t byte) {
  if (!state_.is_inserted) {
    return nothing;
  }
  Session& session = state_.session;
  const bool starts_command = (byte & 0xc0) == 0x40;
  if (write_end_.is_set()) {
    if (starts_command) {
      warn("ignored a command that came while it was still writing: wait until it sends 0xff");
    }
  } else if (session.incoming) {
    take_data(byte);
  } else if (starts_command || !session.command.empty()) {
    session.command += static_cast<char>(byte);
    if (session.command.size() == command_bytes) {
      obey();
    }
  } else if ((session.transfer == Transfer::write && byte == data_token) ||
             (session.transfer == Transfer::write_many && byte == token_of_many)) {
    session.incoming.emplace();
  } else if (session.transfer == Transfer::write_many && byte == stop_token) {
    session.transfer = Transfer::none;
  }
  return next_byte();
}

std::uint8_t SdCard::next_byte() {
  Session& session = state_.session;
  const bool is_reading =
      session.transfer == Transfer::read || session.transfer == Transfer::read_many;
  if (session.answer.empty() && is_reading && now() >= session.data_at) {
    const bool is_on_card = session.block < memory_.blocks();
    if (is_on_card) {
      add_packet(memory_.block(session.block++).substr(session.offset, session.read_bytes));
    } else {
      session.answer.push_back(out_of_range_token);
    }
    session.transfer =
        is_on_card && session.transfer == Transfer::read_many ? session.transfer : Transfer::none;
  }
  if (session.answer.empty()) {
    return write_end_.is_set() ? busy : nothing;
  }
  const std::uint8_t byte = session.answer.front();
  session.answer.pop_front();
  return byte;
}

void SdCard::take_data(std::uint8_t byte) {
  Session& session = state_.session;
  *session.incoming += static_cast<char>(byte);
  if (session.incoming->size() < CardMemory::block_bytes + 2) {
    return;
  }
  std::string bytes = *session.incoming;
  session.incoming.reset();
  // Bytes that are followed by their own checksum have a checksum of 0.
  if (session.checks_crc && card_crc16(bytes) != 0) {
    session.answer = {data_has_bad_crc};
  } else if (session.block >= memory_.blocks()) {
    session.answer = {data_not_written};
  } else {
    session.answer = {data_accepted};
    bytes.resize(CardMemory::block_bytes);
    session.programming = std::move(bytes);
    write_end_.set_in(write_time_);
  }
  session.transfer = session.transfer == Transfer::write ? Transfer::none : session.transfer;
}

void SdCard::finish_write() {
  memory_.write(state_.session.block++, std::exchange(state_.session.programming, {}));
  ++state_.writes;
  publish();
}

void SdCard::obey() {
  Session& session = state_.session;
  const std::string frame = std::exchange(session.command, {});
  std::uint32_t argument = 0;
  for (const char byte : frame.substr(1, 4)) {
    argument = argument << 8 | static_cast<std::uint8_t>(byte);
  }
  const bool is_application = std::exchange(session.is_application_command, false);
  const unsigned number = frame.front() & 0x3f;
  const bool is_special =
      number == 13 || number == 22 || number == 23 || number == 41 || number == 42 || number == 51;
  const unsigned command = is_application && is_special ? application | number : number;
  const bool needs_crc =
      session.checks_crc || session.mode == Mode::native || command == ask_interface;
  const std::uint8_t crc = card_crc7(frame.substr(0, command_bytes - 1));
  const bool has_bad_crc = needs_crc && static_cast<std::uint8_t>(frame.back()) != crc;
  if (has_bad_crc && (command == go_idle || command == ask_interface)) {
    warn(fmt::format("refused CMD{}, whose last byte must be the checksum {:#04x}", number, crc));
  }
  // Until CMD0 it is not in SPI mode, and answers nothing there.
  if (session.mode == Mode::native && (command != go_idle || has_bad_crc)) {
    return;
  }
  session.transfer = Transfer::none;
  session.answer = {nothing, 0};
  std::uint8_t errors = crc_error;
  if (!has_bad_crc) {
    errors = start_up(command, argument);
  }
  if (errors == illegal_command && session.mode == Mode::ready) {
    errors = serve(command, argument);
  }
  session.answer[1] = errors | (session.mode == Mode::idle ? in_idle : 0);
}

std::uint8_t SdCard::start_up(unsigned command, std::uint32_t argument) {
  constexpr std::uint32_t powered_up = 1U << 31;
  constexpr std::uint32_t voltages = 0x00ff8000;
  Session& session = state_.session;
  switch (command) {
    case go_idle:
      session = {.mode = Mode::idle, .answer = session.answer};
      return 0;
    case ask_interface:
      session.knows_version_2 = true;
      add_word(argument & 0x1ff);
      return 0;
    case application_next:
      session.is_application_command = true;
      return 0;
    case start:
    case start_as_mmc:
      session.ready_at =
          session.ready_at.value_or(now() + surroundings().clock.cycles(start_up_time));
      if (session.mode == Mode::ready || now() < *session.ready_at) {
        return 0;
      }
      if (has_high_capacity_ && !(session.knows_version_2 && (argument & high_capacity) != 0)) {
        warn(
            R"(is of high capacity, and stays idle unless the firmware sends CMD8 and sets bit 30 )"
            R"(in ACMD41; kind = "sdsc" makes it an older card)");
        return 0;
      }
      session.mode = Mode::ready;
      return 0;
    case read_conditions:
      add_word(session.mode != Mode::ready
                   ? voltages
                   : voltages | powered_up | (has_high_capacity_ ? high_capacity : 0));
      return 0;
    case switch_crc:
      session.checks_crc = (argument & 1) != 0;
      return 0;
    default:
      return illegal_command;
  }
}

std::uint8_t SdCard::serve(unsigned command, std::uint32_t argument) {
  Session& session = state_.session;
  switch (command) {
    case send_specifics:
      add_packet(card_specifics(memory_.blocks(), has_high_capacity_));
      return 0;
    case send_identity:
      add_packet(card_identity());
      return 0;
    case send_configuration:
      add_packet(std::string("\x02\x05\0\0\0\0\0\0", 8));  // version 2, with one data line or four
      return 0;
    case send_status:
      session.answer.push_back(0);
      return 0;
    case send_card_status:
      session.answer.push_back(0);
      add_packet(std::string(64, '\0'));
      return 0;
    case stop_transmission:
    case set_erase_count:
    case set_pull_up:
      return 0;
    case set_block_length:
      if (argument == 0 || argument > CardMemory::block_bytes) {
        return parameter_error;
      }
      session.read_bytes = has_high_capacity_ ? CardMemory::block_bytes : argument;
      return 0;
    case read_block:
    case read_blocks:
      return begin_transfer(command == read_block ? Transfer::read : Transfer::read_many, argument);
    case write_block:
    case write_blocks:
      return begin_transfer(command == write_block ? Transfer::write : Transfer::write_many,
                            argument);
    case erase_from:
    case erase_to:
      (command == erase_from ? session.erase_first : session.erase_last) =
          byte_address(argument) / CardMemory::block_bytes;
      return 0;
    case erase:
      if (session.erase_first > session.erase_last || session.erase_last >= memory_.blocks()) {
        return parameter_error;
      }
      memory_.erase(session.erase_first, session.erase_last);
      return 0;
    case switch_function:
    case send_written_count:
      warn(fmt::format("has no model of command {}, and refuses it", command & ~application));
      return illegal_command;
    default:
      return illegal_command;
  }
}

std::uint64_t SdCard::byte_address(std::uint32_t argument) const {
  return has_high_capacity_ ? std::uint64_t{argument} * CardMemory::block_bytes : argument;
}

std::uint8_t SdCard::begin_transfer(Transfer transfer, std::uint32_t address) {
  Session& session = state_.session;
  const std::uint64_t first = byte_address(address);
  const std::size_t length =
      transfer == Transfer::read ? session.read_bytes : CardMemory::block_bytes;
  if (first / CardMemory::block_bytes >= memory_.blocks()) {
    return parameter_error;
  }
  if (first % CardMemory::block_bytes + length > CardMemory::block_bytes) {
    return address_error;
  }
  session.transfer = transfer;
  session.block = first / CardMemory::block_bytes;
  session.offset = first % CardMemory::block_bytes;
  session.data_at = now() + surroundings().clock.cycles(access_time);
  return 0;
}

void SdCard::add_word(std::uint32_t word) {
  for (int shift = 24; shift >= 0; shift -= 8) {
    state_.session.answer.push_back(static_cast<std::uint8_t>(word >> shift));
  }
}

void SdCard::add_packet(std::string_view bytes) {
  std::deque<std::uint8_t>& answer = state_.session.answer;
  const std::uint16_t crc = card_crc16(bytes);
  answer.insert(answer.end(), {nothing, data_token});
  answer.insert(answer.end(), bytes.begin(), bytes.end());
  answer.insert(answer.end(),
                {static_cast<std::uint8_t>(crc >> 8), static_cast<std::uint8_t>(crc)});
}

}  // namespace avrhil
