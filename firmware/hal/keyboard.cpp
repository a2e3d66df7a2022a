#include "firmware/hal/keyboard.hpp"

#include "firmware/hal/clock.hpp"
#include "firmware/hal/uart.hpp"

namespace hal {
namespace {

// A terminal sends the bytes of one key back to back.
constexpr Milliseconds longest_gap_within_key = 24;

KeyDecoder decoder;
bool discarding_next_key = false;

Key decode_next_key() {
  while (has_received()) {
    const uint8_t byte = peek_received();
    if (decoder.is_interrupted_by(byte)) {
      return decoder.abandon();
    }
    drop_received();
    const Key key = decoder.feed(byte);
    if (key.kind != Key::Kind::none) {
      return key;
    }
  }
  if (decoder.is_within_key() && time_since_reception() > longest_gap_within_key) {
    return decoder.abandon();
  }
  return {};
}

}  // namespace

Key poll_keyboard() {
  const Key key = decode_next_key();
  if (key.kind != Key::Kind::none && discarding_next_key) {
    discarding_next_key = false;
    return decode_next_key();
  }
  return key;
}

void discard_keys() {
  while (decode_next_key().kind != Key::Kind::none) {
  }
  discarding_next_key = decoder.is_within_key();
}

}  // namespace hal
