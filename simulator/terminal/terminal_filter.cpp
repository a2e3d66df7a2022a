#include "simulator/terminal/terminal_filter.hpp"

#include <algorithm>
#include <vector>

#include "simulator/support/text_file.hpp"

namespace avrhil {
namespace {

constexpr char escape = '\x1b';
constexpr std::string_view replacement = "\xef\xbf\xbd";
constexpr std::size_t most_parameters = 16;
constexpr int largest_parameter = 9999;
constexpr std::size_t longest_sequence = 256;

bool is_between(char byte, int least, int most) {
  const int value = static_cast<unsigned char>(byte);
  return value >= least && value <= most;
}

std::size_t promised_length(char lead) {
  if (is_between(lead, 0xf0, 0xf4)) {
    return 4;
  }
  return is_between(lead, 0xe0, 0xef) ? 3 : 2;
}

struct Parameter {
  int value = -1;        // left out
  char separator = ';';  // before it
};

// The parameters at the start of `text`, which is left with what follows them.
std::vector<Parameter> take_parameters(std::string_view& text) {
  std::vector<Parameter> parameters(1);
  for (; !text.empty() && is_between(text.front(), '0', ';'); text.remove_prefix(1)) {
    if (text.front() > '9') {
      parameters.push_back({-1, text.front()});
    } else {
      int& value = parameters.back().value;
      value = std::min(std::max(value, 0) * 10 + (text.front() - '0'), largest_parameter);
    }
  }
  parameters.resize(std::min(parameters.size(), most_parameters));
  return parameters;
}

}  // namespace

void TerminalFilter::feed(char byte, Cycles at) {
  if (state_ == State::character) {
    feed_character(byte, at);
  } else if (byte == escape) {
    state_ = State::escape;
    piece_.assign(1, escape);
    began_at_ = at;
  } else if (byte == '\x18' || byte == '\x1a') {
    state_ = State::text;
  } else if (state_ == State::control_string) {
    state_ = byte == '\a' ? State::text : state_;
  } else if (is_between(byte, 0, 0x1f) || byte == '\x7f') {
    // A control acts at once, even in the middle of a sequence.
    on_piece({&byte, 1}, at);
  } else if (state_ == State::escape) {
    feed_escape(byte);
  } else if (state_ == State::sequence) {
    feed_sequence(byte);
  } else {
    began_at_ = at;
    feed_text(byte);
  }
}

void TerminalFilter::reset() {
  state_ = State::text;
}

void TerminalFilter::feed_text(char byte) {
  if (is_between(byte, 0x20, 0x7e)) {
    on_piece({&byte, 1}, began_at_);
  } else if (is_between(byte, 0xc2, 0xf4)) {
    state_ = State::character;
    piece_.assign(1, byte);
  } else {
    on_piece(replacement, began_at_);
  }
}

void TerminalFilter::feed_character(char byte, Cycles at) {
  if (!is_between(byte, 0x80, 0xbf)) {
    state_ = State::text;
    on_piece(replacement, began_at_);
    feed(byte, at);
    return;
  }
  piece_.push_back(byte);
  if (piece_.size() < promised_length(piece_.front())) {
    return;
  }
  state_ = State::text;
  const bool is_c1_control = piece_.front() == '\xc2' && is_between(byte, 0x80, 0x9f);
  if (!is_c1_control) {
    on_piece(utf8_character_length(piece_) == piece_.size() ? piece_ : replacement, began_at_);
  }
}

void TerminalFilter::feed_escape(char byte) {
  const bool is_first = piece_.size() == 1;
  const bool is_opener = std::string_view("[]PX^_").find(byte) != std::string_view::npos;
  if (is_first && byte == '[') {
    state_ = State::sequence;
    piece_.clear();
  } else if (is_first && is_opener) {
    state_ = State::control_string;
  } else if (is_between(byte, 0x20, 0x2f)) {
    piece_.append(piece_.size() < 3 ? 1 : 0, byte);
  } else {
    state_ = State::text;
    piece_.push_back(byte);
    // Rows of double width would have 40 columns; single shifts make libvterm misread UTF-8.
    // It also takes "ESC % [" for "ESC [", and would read what follows with no filter.
    const bool is_dropped = is_opener || piece_[1] == '#' || piece_[1] == 'N' || piece_[1] == 'O';
    if (is_between(byte, 0x30, 0x7e) && piece_.size() <= 3 && !is_dropped) {
      on_piece(piece_, began_at_);
    }
  }
}

void TerminalFilter::feed_sequence(char byte) {
  if (is_between(byte, 0x20, 0x3f)) {
    piece_.append(piece_.size() < longest_sequence ? 1 : 0, byte);
    return;
  }
  state_ = State::text;
  if (is_between(byte, 0x40, 0x7e) && byte != 'b') {
    end_sequence(byte);
  }
}

void TerminalFilter::end_sequence(char command) {
  std::string_view rest = piece_;
  std::string start = "\x1b[";
  if (!rest.empty() && is_between(rest.front(), '<', '?')) {
    start.push_back(rest.front());
    rest.remove_prefix(1);
  }
  const std::vector<Parameter> parameters = take_parameters(rest);
  if (rest.size() > 1 || (!rest.empty() && !is_between(rest.front(), 0x20, 0x2f))) {
    return;
  }
  const std::string end = std::string(rest) + command;
  if (end == "h" || end == "l") {
    // libvterm heeds only the first mode of a list.
    for (const Parameter& mode : parameters) {
      if (start.back() == '?') {
        on_mode(mode.value, command == 'h');
      }
      on_piece(start + std::to_string(std::max(mode.value, 0)).append(end), began_at_);
    }
    return;
  }
  for (const Parameter& parameter : parameters) {
    start.append(&parameter == parameters.data() ? 0 : 1, parameter.separator);
    start.append(parameter.value < 0 ? "" : std::to_string(parameter.value));
  }
  on_piece(start + end, began_at_);
}

}  // namespace avrhil
