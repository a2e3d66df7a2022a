#include "simulator/trace/trace.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "simulator/support/error.hpp"
#include "simulator/support/noise.hpp"

namespace avrhil {
namespace {

constexpr std::size_t chunk_bytes = 16 * 1024;
constexpr std::size_t longest_event_bytes = 20;
// Text counts against the limit at about the memory that an event takes.
constexpr std::uint64_t text_bytes_per_event = 5;

void pack(std::vector<std::uint8_t>& bytes, std::uint64_t number) {
  for (; number >= 0x80; number >>= 7) {
    bytes.push_back(static_cast<std::uint8_t>(number | 0x80));
  }
  bytes.push_back(static_cast<std::uint8_t>(number));
}

std::uint64_t unpack(const std::vector<std::uint8_t>& bytes, std::size_t& position) {
  std::uint64_t number = 0;
  for (int shift = 0;; shift += 7) {
    const std::uint8_t byte = bytes[position++];
    number |= static_cast<std::uint64_t>(byte & 0x7f) << shift;
    if (byte < 0x80) {
      return number;
    }
  }
}

}  // namespace

ChannelId Trace::add_channel(ChannelKind kind, std::string name) {
  channels_.push_back({kind, std::move(name)});
  channel_observers_.emplace_back();
  return static_cast<ChannelId>(channels_.size() - 1);
}

void Trace::record(Cycles at, ChannelId channel, std::uint32_t value) {
  if (size_ + text_bytes_ / text_bytes_per_event >= event_limit_) {
    throw LimitError(fmt::format(
        "the trace passed its limit of {} events; raise it with --max-trace-events", event_limit_));
  }
  if (at < latest_) {
    throw std::logic_error("an event was recorded before the previous one");
  }
  if (chunks_.empty() || chunks_.back().bytes.size() > chunk_bytes - longest_event_bytes) {
    chunks_.push_back({latest_, {}});
    chunks_.back().bytes.reserve(chunk_bytes);
  }
  std::vector<std::uint8_t>& bytes = chunks_.back().bytes;
  pack(bytes, static_cast<std::uint64_t>(at - std::exchange(latest_, at)));
  pack(bytes, channel);
  pack(bytes, value);
  ++size_;
  hash(static_cast<std::uint64_t>(at));
  hash(static_cast<std::uint64_t>(channel) << 32 | value);

  const Event event{at, channel, value};
  for (const Observer& observer : channel_observers_[channel]) {
    observer(event);
  }
  for (const Observer& observer : observers_) {
    observer(event);
  }
}

void Trace::record_text(Cycles at, ChannelId channel, std::string_view text) {
  auto known = text_numbers_.find(text);
  if (known == text_numbers_.end()) {
    known = text_numbers_.emplace(text, static_cast<std::uint32_t>(texts_.size())).first;
    texts_.push_back(&known->first);
    text_bytes_ += text.size();
    hash(Noise(0).stream(text).at(0));
  }
  record(at, channel, known->second);
}

void Trace::observe(ChannelId channel, Observer observer) {
  channel_observers_.at(channel).push_back(std::move(observer));
}

void Trace::observe_all(Observer observer) {
  observers_.push_back(std::move(observer));
}

void Trace::for_each(const Observer& visit, Cycles from) const {
  auto chunk = std::partition_point(chunks_.begin(), chunks_.end(),
                                    [from](const Chunk& each) { return each.start < from; });
  if (chunk != chunks_.begin()) {
    --chunk;
  }
  for (; chunk != chunks_.end(); ++chunk) {
    Event event{chunk->start, 0, 0};
    for (std::size_t position = 0; position < chunk->bytes.size();) {
      event.at += static_cast<Cycles>(unpack(chunk->bytes, position));
      event.channel = static_cast<ChannelId>(unpack(chunk->bytes, position));
      event.value = static_cast<std::uint32_t>(unpack(chunk->bytes, position));
      if (event.at >= from) {
        visit(event);
      }
    }
  }
}

std::string Trace::digest() const {
  return fmt::format("{:016x}", Noise(digest_).at(size_));
}

void Trace::hash(std::uint64_t value) {
  digest_ = (digest_ ^ value) * 0x9e3779b97f4a7c15;
  digest_ ^= digest_ >> 29;
}

}  // namespace avrhil
