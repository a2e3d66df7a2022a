#include "harness/play/console/plain_text.hpp"

#include <utility>

#include "harness/support/escape.hpp"

namespace avrhil::play {
namespace {

constexpr char escape_byte = '\x1b';

std::size_t length_from_first_byte(char byte) {
  const auto first = static_cast<std::uint8_t>(byte);
  if (first < 0xc0) {
    return 1;
  }
  return first < 0xe0 ? 2 : (first < 0xf0 ? 3 : 4);
}

}  // namespace

std::string PlainText::take(std::string_view bytes) {
  std::string text;
  for (const char byte : bytes) {
    if (byte == escape_byte) {
      state_ = State::escape;
    } else if (state_ == State::text || byte == '\n') {
      state_ = State::text;
      take_text(byte, text);
    } else if (state_ == State::escape) {
      if (byte == '[') {
        state_ = State::control_sequence;
      } else if (std::string_view("]PX^_").find(byte) != std::string_view::npos) {
        state_ = State::command_string;
      } else if (byte < ' ' || byte > '/') {
        state_ = State::text;
      }
    } else if (state_ == State::control_sequence ? byte >= '@' : byte == '\a') {
      state_ = State::text;
      if ((byte == 'H' || byte == 'f') && !is_line_empty_) {
        take_text('\n', text);
      }
    }
  }
  return text;
}

void PlainText::take_text(char byte, std::string& text) {
  const bool continues_character = (byte & 0xc0) == 0x80;
  if (!continues_character) {
    text += printable(std::exchange(character_, {}));
  }
  if (static_cast<std::uint8_t>(byte) < ' ' && byte != '\n' && byte != '\t') {
    return;
  }
  is_line_empty_ = byte == '\n';
  character_.push_back(byte);
  if (character_.size() == length_from_first_byte(character_.front())) {
    text += printable(std::exchange(character_, {}));
  }
}

}  // namespace avrhil::play
