#include "music.hpp"

#include <Arduino.h>

#include "panel.hpp"

namespace genius {
namespace {

// clang-format off
enum Pitch : uint16_t {
  rest = 0,
  e2 = 82, f2 = 87, g2 = 98, a2 = 110, b2 = 123,
  c3 = 131, d3 = 147, e3 = 165, f3 = 175, g3 = 196, gs3 = 208, a3 = 220, b3 = 247,
  c4 = 262, a4 = 440,
  c5 = 523, d5 = 587, e5 = 659, f5 = 698, g5 = 784, gs5 = 831, a5 = 880, b5 = 988,
  c6 = 1047, d6 = 1175, e6 = 1319,
};
// clang-format on

enum Leds : uint8_t { dark = 0, white = 1, red = 2, yellow = 4, blue = 8, all = 15 };

struct Note {
  Pitch melody;
  Pitch bass;
  uint8_t leds;
  uint8_t beats;
};

// Part of each note is silent and dark, so that equal notes stay apart.
constexpr uint16_t articulation_ms = 30;
constexpr uint16_t jingle_beat_ms = 110;

// clang-format off
const Note start_jingle[] PROGMEM = {
    {c5, rest, white, 1}, {e5, rest, red, 1}, {g5, rest, yellow, 1}, {c6, rest, blue, 1},
    {e6, rest, all, 2},
};
const Note right_answer[] PROGMEM = {
    {rest, rest, dark, 1}, {a5, rest, dark, 1}, {d6, rest, dark, 2},
};
const Note wrong_answer[] PROGMEM = {
    {rest, rest, dark, 1}, {a2, rest, dark, 4},
};
const Note game_over[] PROGMEM = {
    {c4, rest, dark, 2}, {g3, rest, dark, 2}, {e3, rest, dark, 2}, {c3, rest, dark, 3},
};
const Note closing_tune[] PROGMEM = {
    {b5, rest, dark, 1}, {gs5, rest, dark, 1}, {f5, rest, dark, 1}, {d5, rest, dark, 3},
};

// The bonus tune, in A minor: a creeping opening, a chase, and a finale.
const Note opening[] PROGMEM = {
    {a4, a2, white, 2}, {e5, a2, red, 1},     {f5, d3, yellow, 1},
    {e5, c3, red, 2},   {c5, a2, white, 2},
    {d5, f2, blue, 2},  {f5, f2, yellow, 1},  {a5, d3, red, 1},
    {gs5, e3, white, 3}, {rest, rest, dark, 1},
};
const Note chase[] PROGMEM = {
    {a5, a2, white, 1}, {e5, a3, red, 1}, {c6, a2, yellow, 1}, {e5, a3, blue, 1},
    {b5, g2, white, 1}, {d5, g3, red, 1}, {g5, g2, yellow, 1}, {d5, g3, blue, 1},
    {a5, f2, blue, 1},  {c5, f3, yellow, 1}, {f5, f2, red, 1}, {a5, f3, white, 1},
    {gs5, e2, blue, 1}, {e5, e3, yellow, 1}, {b5, gs3, red, 1}, {d6, b3, white, 1},
};
const Note finale[] PROGMEM = {
    {c6, a3, white | blue, 2}, {b5, g3, red | yellow, 1}, {a5, f3, white | blue, 1},
    {f5, d3, red | yellow, 2}, {d6, b2, white | blue, 2},
    {c6, e3, white | red, 1},  {e6, e3, yellow | blue, 1}, {b5, e2, white | red, 1},
    {gs5, e2, yellow | blue, 1}, {a5, a2, all, 5},
};
// clang-format on

void play(const Note* notes, uint8_t count, uint16_t beat_ms) {
  for (uint8_t index = 0; index < count; ++index) {
    Note note;
    memcpy_P(&note, &notes[index], sizeof note);
    set_main_voice(note.melody);
    set_second_voice(note.bass);
    set_leds(note.leds);
    delay(note.beats * beat_ms - articulation_ms);
    darken();
    delay(articulation_ms);
  }
}

template <uint8_t count>
void play(const Note (&notes)[count], uint16_t beat_ms = jingle_beat_ms) {
  play(notes, count, beat_ms);
}

}  // namespace

void play_start_jingle() {
  delay(jingle_beat_ms);
  play(start_jingle);
}

void play_right_answer() {
  play(right_answer);
}

void play_wrong_answer() {
  play(wrong_answer);
}

void play_game_over() {
  play(game_over);
}

void play_closing_tune() {
  play(closing_tune);
}

void play_bonus_tune() {
  constexpr uint16_t pause_between_parts_ms = 400;
  delay(pause_between_parts_ms);
  play(opening, 180);
  delay(pause_between_parts_ms);
  play(chase, 140);
  delay(pause_between_parts_ms);
  play(finale, 160);
}

}  // namespace genius
