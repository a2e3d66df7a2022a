#include "firmware/hal/key_decoder.hpp"

namespace hal {
namespace {

constexpr uint8_t escape = 0x1B;
constexpr uint8_t x10_offset = 32;

bool is_printable(uint8_t byte) {
  return byte >= ' ' && byte <= '~';
}

}  // namespace

bool KeyDecoder::is_interrupted_by(uint8_t byte) const {
  switch (state_) {
    case State::utf8:
      return (byte & 0xC0) != 0x80;
    case State::escape:
      return byte != '[' && byte != 'O';
    case State::function:
    case State::sequence:
      return !is_printable(byte);
    case State::x10_mouse:
      return byte < x10_offset;
    case State::ground:
      break;
  }
  return false;
}

Key KeyDecoder::abandon() {
  return finish(Key::Kind::other);
}

Key KeyDecoder::feed(uint8_t byte) {
  switch (state_) {
    case State::ground:
      return begin_key(byte);
    case State::utf8:
      return --count_ == 0 ? finish(Key::Kind::other) : Key{};
    case State::escape:
      state_ = byte == '[' ? State::sequence : State::function;
      return {};
    case State::function:
      return finish_sequence(byte);
    case State::sequence:
      return continue_sequence(byte);
    case State::x10_mouse:
      parameters_[count_++] = byte - x10_offset;
      return count_ == parameter_count ? finish_mouse_report(true) : Key{};
  }
  return {};
}

Key KeyDecoder::begin_key(uint8_t byte) {
  if (byte == escape) {
    state_ = State::escape;
    return {};
  }
  if (byte < 0x80) {
    return {Key::Kind::character, static_cast<char>(byte), 0, 0};
  }
  if (byte < 0xC2 || byte > 0xF4) {
    return finish(Key::Kind::other);
  }
  state_ = State::utf8;
  count_ = byte < 0xE0 ? 1 : (byte < 0xF0 ? 2 : 3);
  return {};
}

Key KeyDecoder::continue_sequence(uint8_t byte) {
  if (byte == 'M' && !has_parameters_) {
    state_ = State::x10_mouse;
    return {};
  }
  if (byte >= '@') {
    return finish_sequence(byte);
  }
  has_parameters_ = true;
  if (byte == '<') {
    is_sgr_mouse_ = true;
  } else if (byte == ';' && count_ < parameter_count) {
    ++count_;
  } else if (byte >= '0' && byte <= '9' && count_ < parameter_count) {
    // Saturating keeps a click far to the right from wrapping onto the screen.
    const uint16_t value = parameters_[count_] * 10 + (byte - '0');
    parameters_[count_] = value > 0xFF ? 0xFF : value;
  }
  return {};
}

Key KeyDecoder::finish_sequence(uint8_t final_byte) {
  if (is_sgr_mouse_) {
    return finish_mouse_report(final_byte == 'M');
  }
  switch (final_byte) {
    case 'A':
      return finish(Key::Kind::up);
    case 'B':
      return finish(Key::Kind::down);
    case 'C':
      return finish(Key::Kind::right);
    case 'D':
      return finish(Key::Kind::left);
    default:
      return finish(Key::Kind::other);
  }
}

Key KeyDecoder::finish_mouse_report(bool pressed) {
  constexpr uint8_t modifier_keys = 0x1C;
  if (!pressed || (parameters_[0] & ~modifier_keys) != 0) {
    return finish(Key::Kind::mouse);
  }
  const Key click{Key::Kind::click, 0, parameters_[2], parameters_[1]};
  *this = KeyDecoder{};
  return click;
}

Key KeyDecoder::finish(Key::Kind kind) {
  *this = KeyDecoder{};
  return {kind, 0, 0, 0};
}

}  // namespace hal
