// Groups the bytes that a terminal sends into keys and mouse clicks. It touches no register.
#pragma once

#include <stdint.h>

namespace hal {

struct Key {
  enum class Kind : uint8_t {
    none,
    character,  // ASCII
    up,
    down,
    right,
    left,
    click,  // the left mouse button went down
    mouse,  // any other mouse report
    other,  // an accented letter, a function key, or bytes that mean nothing
  };

  Kind kind;
  char character;
  // Of a click, counted from 1.
  uint8_t row;
  uint8_t column;
};

class KeyDecoder {
 public:
  // The key that this byte completes, if any. Call abandon() first if it interrupts one.
  Key feed(uint8_t byte);
  bool is_within_key() const { return state_ != State::ground; }
  bool is_interrupted_by(uint8_t byte) const;
  // Ends an unfinished key, such as Escape alone or an accented letter in Latin-1.
  Key abandon();

 private:
  enum class State : uint8_t { ground, utf8, escape, function, sequence, x10_mouse };
  static constexpr uint8_t parameter_count = 3;

  Key begin_key(uint8_t byte);
  Key continue_sequence(uint8_t byte);
  Key finish_sequence(uint8_t final_byte);
  Key finish_mouse_report(bool pressed);
  Key finish(Key::Kind kind);

  State state_ = State::ground;
  // Bytes still to come in UTF-8; otherwise the parameter being read.
  uint8_t count_ = 0;
  uint8_t parameters_[parameter_count] = {};
  bool has_parameters_ = false;
  bool is_sgr_mouse_ = false;
};

}  // namespace hal
