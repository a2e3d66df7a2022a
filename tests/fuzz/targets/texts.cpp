// Text in its encodings, small values, patterns, and what terminals send and are sent.
#include <iconv.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "harness/bench/binary_data.hpp"
#include "harness/bench/power_cut.hpp"
#include "harness/bench/text_pattern.hpp"
#include "harness/bench/text_search.hpp"
#include "harness/bench/units.hpp"
#include "harness/document/value.hpp"
#include "harness/lua/lua_pattern_cost.hpp"
#include "harness/play/console/keyboard.hpp"
#include "harness/play/console/plain_text.hpp"
#include "harness/play/record/lua_text.hpp"
#include "harness/support/escape.hpp"
#include "simulator/board/pinout.hpp"
#include "simulator/buses/serial_format.hpp"
#include "simulator/parts/ds1307/calendar.hpp"
#include "simulator/support/text_file.hpp"
#include "simulator/support/utf8.hpp"
#include "simulator/terminal/terminal.hpp"
#include "tests/fuzz/target.hpp"

namespace avrhil::fuzz {
namespace {

bool is_utf8(std::string_view text) {
  while (const std::size_t length = utf8_character_length(text)) {
    text.remove_prefix(length);
  }
  return text.empty();
}

void encoded_text(std::string_view input) {
  // The C library would load and unload a converter for each input.
  [[maybe_unused]] static const std::array converters{iconv_open("UTF-8", "CP1252"),
                                                      iconv_open("UTF-8", "UTF-16LE"),
                                                      iconv_open("UTF-8", "UTF-32LE")};
  require(is_utf8(to_valid_utf8(input)), "any bytes become UTF-8");
  const std::string line = printable_line(input);
  require(is_utf8(line) && std::ranges::none_of(line, [](unsigned char byte) { return byte < 32; }),
          "a printable line has no control character");
  require(is_utf8(quote(input, 12)), "a shortened text keeps its characters whole");
  require(record::lua_string(input).find('\n') == std::string::npos, "a Lua string takes one line");
  require(file_name_part(input).find('/') == std::string::npos, "a file's name has no slash");
  const std::string text = decode_text(input, "file");
  require(is_utf8(text) && text.find('\r') == std::string::npos, "a file becomes plain UTF-8");
}

void duration_value(std::string_view input) {
  const Duration duration = parse_duration(input);
  require(duration >= Duration::zero() && Clock(64e6).cycles(duration) >= 0, "time runs forward");
  require(!format_duration(duration).empty(), "a duration can be shown");
}

void small_values(std::string_view input) {
  static const std::array pinouts{board_pinout("uno"), board_pinout("mega"),
                                  chip_pinout("atmega328p")};
  for (const Pinout& pinout : pinouts) {
    if (const auto net = pinout.find_pin(input)) {
      require(pinout.find_pin(pinout.label(*net)) == net, "a pin is found by its label");
    }
  }
  require(std::isfinite(document::to_number(input).value_or(0)), "a number is finite");
  if (const auto format = parse_serial_format(input)) {
    require(parse_serial_format(format->text()) == format, "a format is read as it is shown");
  }
  const std::string date = Calendar::text_from_iso(std::string(input)).value_or(std::string(input));
  if (const auto calendar = Calendar::parse(date)) {
    const auto again = Calendar::parse(calendar->text());
    require(again && again->registers == calendar->registers, "a date is read as it is shown");
  }
  try_input(duration_value, input);
  try_input([](std::string_view text) { PowerCut::parse(text); }, input);
}

// These three take what is looked for on the first line, and the text after it.
void regular_expression(std::string_view input) {
  const TextPattern pattern = TextPattern::regex(take_until(input, "\n"));
  for (const auto& found :
       {pattern.find(input, 0, input.size()), pattern.find_whole(input, 0, input.size())}) {
    require(!found || (found->begin <= found->end && found->end <= input.size()),
            "a match lies in the text");
  }
  require(pattern.first_unfinished(input, 0) <= input.size(), "a match may begin in the text");
}

void plain_search(std::string_view input) {
  const std::string_view wanted = take_until(input, "\n");
  if (const auto found = TextPattern::plain(wanted).find_whole(input, 0, input.size())) {
    require(found->begin < found->end && found->end <= input.size(), "a match lies in the text");
    inside_word_warning(input, found->begin, found->end);
  } else {
    lookalike_note(input, wanted);
    closest_line({without_escapes(input)}, wanted);
  }
}

void lua_pattern(std::string_view input) {
  const std::string_view pattern = take_until(input, "\n");
  pattern_cost(input, pattern, 0, input.size() % 2 == 0, 1000);
}

void key_presses(std::string_view input) {
  using namespace play;
  const auto bytes_of_keys = [](std::initializer_list<std::string_view> pieces) {
    Keyboard keyboard;
    std::string bytes;
    const auto add = [&](const std::vector<UserEvent>& events) {
      for (const UserEvent& event : events) {
        bytes += std::holds_alternative<Key>(event) ? std::get<Key>(event).bytes + '|' : "mouse|";
      }
    };
    for (const std::string_view piece : pieces) {
      add(keyboard.take(piece));
    }
    add(keyboard.flush());
    return bytes;
  };
  const std::size_t half = input.size() / 2;
  require(bytes_of_keys({input}) == bytes_of_keys({input.substr(0, half), input.substr(half)}),
          "keys are the same however their bytes arrive");
}

void terminal_output(std::string_view input) {
  Terminal terminal;
  terminal.feed(input);
  require(terminal.cursor_row() >= 1 && terminal.cursor_row() <= Terminal::rows &&
              terminal.cursor_column() >= 1 && terminal.cursor_column() <= Terminal::columns,
          "the cursor is on the screen");
  require(is_utf8(terminal.row_text(terminal.cursor_row())), "the screen holds UTF-8");
  require(play::PlainText().take(input).find('\x1b') == std::string::npos,
          "plain text has no escape");
}

}  // namespace

Targets text_targets() {
  return {{"encodings", encoded_text, 32},  {"keys", key_presses, 32},
          {"lua_pattern", lua_pattern, 40}, {"regex", regular_expression, 40},
          {"search", plain_search, 40},     {"terminal", terminal_output, 60},
          {"values", small_values, 32}};
}

}  // namespace avrhil::fuzz
