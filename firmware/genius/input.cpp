#include "input.hpp"

#include <Arduino.h>

#include "panel.hpp"

namespace genius {
namespace {

constexpr uint8_t button_pins[] = {6, 5, 4, 3, 2};
constexpr uint8_t no_button = 0;
constexpr uint8_t colour_of_fifth_button = 3;

constexpr uint32_t away_ms = 10000;
constexpr uint32_t debounce_ms = 15;
constexpr uint32_t longest_last_echo_ms = 1000;
// At 9600 baud the characters of one line follow each other every millisecond.
constexpr uint32_t rest_of_word_ms = 5;

// One bit for each button that is down.
uint8_t held_buttons = 0;
bool is_echoing = false;

uint8_t closed_contacts() {
  uint8_t closed = 0;
  for (uint8_t index = 0; index < uint8_t{sizeof button_pins}; ++index) {
    if (digitalRead(button_pins[index]) == LOW) {
      closed |= bit(index);
    }
  }
  return closed;
}

void begin_echo(uint8_t button) {
  light_colour(button <= colour_count ? button : colour_of_fifth_button);
  is_echoing = true;
}

void end_echo() {
  if (is_echoing) {
    darken();
    is_echoing = false;
  }
}

// The number of a newly pressed button, the lowest if there are several; or no_button.
uint8_t poll_buttons() {
  const uint8_t closed = closed_contacts();
  if (closed == held_buttons) {
    return no_button;
  }
  delay(debounce_ms);
  if (closed != closed_contacts()) {
    return no_button;
  }
  const uint8_t pressed = closed & ~held_buttons;
  held_buttons = closed;
  if (closed == 0) {
    end_echo();
  }
  return pressed == 0 ? no_button : 1 + __builtin_ctz(pressed);
}

// The game goes on even if the button is never let go.
void finish_echo() {
  const uint32_t start = millis();
  while (is_echoing && millis() - start < longest_last_echo_ms) {
    poll_buttons();
  }
  end_echo();
}

// The ten seconds start once the player can have read the prompt.
uint32_t prompt_time() {
  Serial.flush();
  return millis();
}

uint8_t choice_starting_with(int character) {
  delay(rest_of_word_ms);
  if (Serial.available() > 0 && !isSpace(Serial.peek())) {
    return 0;
  }
  return isDigit(character) ? character - '0' : 0;
}

}  // namespace

void start_buttons() {
  for (const uint8_t pin : button_pins) {
    pinMode(pin, INPUT_PULLUP);
  }
}

void discard_serial_input() {
  while (Serial.available() > 0) {
    Serial.read();
  }
}

uint8_t read_choice() {
  const uint32_t start = prompt_time();
  while (millis() - start < away_ms) {
    const uint8_t button = poll_buttons();
    while (Serial.available() > 0) {
      const int character = Serial.read();
      if (!isSpace(character)) {
        return choice_starting_with(character);
      }
    }
    if (button != no_button) {
      begin_echo(button);
      finish_echo();
      return button;
    }
  }
  return 0;
}

bool read_answer(Answer& answer) {
  uint32_t last_input = prompt_time();
  while (!answer.is_complete() && millis() - last_input < away_ms) {
    const uint8_t button = poll_buttons();
    while (Serial.available() > 0) {
      const int character = Serial.read();
      if (isDigit(character) && answer.add(Source::serial, character - '0')) {
        last_input = millis();
        Serial.write(character);
      }
    }
    if (button != no_button && answer.add(Source::buttons, button)) {
      last_input = millis();
      Serial.print(button);
      begin_echo(button);
    }
  }
  Serial.println();
  finish_echo();
  return answer.is_complete();
}

}  // namespace genius
