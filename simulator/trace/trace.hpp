// What happened on a board: one append-only list of typed, cycle-stamped events.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "simulator/support/time.hpp"

namespace avrhil {

// Says what the values on a channel mean. Every channel starts at 0, or with empty text.
enum class ChannelKind : std::uint8_t {
  led,           // 1 when lit
  button,        // 1 when the contacts are closed
  buzzer,        // 1 when the element is pushed
  pin,           // 1 when high
  serial_in,     // a byte that has reached the chip
  serial_out,    // a byte that has left the chip
  analog,        // millivolts
  eeprom_write,  // address * 256 + byte, when the write begins
  power,         // a PowerEvent
  fault,         // text
  warning,       // text
  text,          // text: what a display shows, an angle, a position; '\n' between rows
  picture,       // text: an encoded Picture
};

enum class PowerEvent : std::uint8_t { power_cycle = 1, reset_pin, watchdog_reset };

using ChannelId = std::uint32_t;

struct Channel {
  ChannelKind kind;
  std::string name;
};

struct Event {
  Cycles at;
  ChannelId channel;
  std::uint32_t value;
};

class Trace {
 public:
  using Observer = std::function<void(const Event&)>;

  explicit Trace(std::uint64_t event_limit) : event_limit_(event_limit) {}

  ChannelId add_channel(ChannelKind kind, std::string name);
  const std::vector<Channel>& channels() const { return channels_; }

  // Time never goes back. Throws LimitError when the trace is full.
  void record(Cycles at, ChannelId channel, std::uint32_t value);
  void record_text(Cycles at, ChannelId channel, std::string_view text);
  // What record_text was given.
  const std::string& text_of(const Event& event) const { return *texts_.at(event.value); }

  // Observers hear of each later event as it is recorded, and must outlive the recording.
  void observe(ChannelId channel, Observer observer);
  void observe_all(Observer observer);

  // Visits the events from cycle `from` on, in order.
  void for_each(const Observer& visit, Cycles from = 0) const;
  std::uint64_t size() const { return size_; }
  // A hash of every event with its cycle, as 16 hexadecimal digits.
  std::string digest() const;

 private:
  // Events packed as variable-length numbers: a PWM edge takes four or five bytes.
  struct Chunk {
    Cycles start;
    std::vector<std::uint8_t> bytes;
  };

  void hash(std::uint64_t value);

  std::uint64_t event_limit_;
  std::uint64_t size_ = 0;
  std::uint64_t text_bytes_ = 0;
  std::uint64_t digest_ = 0;
  Cycles latest_ = 0;
  std::vector<Chunk> chunks_;
  std::vector<Channel> channels_;
  std::vector<std::vector<Observer>> channel_observers_;
  std::vector<Observer> observers_;
  std::map<std::string, std::uint32_t, std::less<>> text_numbers_;
  std::vector<const std::string*> texts_;
};

}  // namespace avrhil
