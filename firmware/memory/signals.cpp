#include "firmware/memory/signals.hpp"

#include "firmware/hal/buzzer.hpp"
#include "firmware/hal/clock.hpp"
#include "firmware/hal/flash.hpp"
#include "firmware/hal/pins.hpp"

namespace memory {
namespace {

constexpr uint8_t match_pin = 10;
constexpr uint8_t miss_pin = 9;

struct Note {
  uint16_t hertz;
  uint16_t milliseconds;
};

constexpr uint16_t rest = 0;
constexpr Note end = {rest, 0};

const Note no_tune[] PROGMEM = {end};
const Note flip_tune[] PROGMEM = {{660, 32}, end};
const Note match_tune[] PROGMEM = {{784, 120}, {1047, 200}, end};
const Note miss_tune[] PROGMEM = {{196, 280}, {rest, 2000}, end};
const Note victory_tune[] PROGMEM = {{523, 120}, {659, 120}, {880, 120}, {1319, 400}, end};
const Note defeat_tune[] PROGMEM = {{294, 240}, {262, 240}, {233, 240}, {175, 520}, end};

// In the order of Signal.
const Note* const tunes[] = {no_tune, flip_tune, match_tune, miss_tune, victory_tune, defeat_tune};

const Note* next_note = no_tune;
Note note = end;
hal::Milliseconds note_began = 0;

void set_leds(Signal signal) {
  hal::set_output(match_pin, signal == Signal::match);
  hal::set_output(miss_pin, signal == Signal::miss);
}

void begin_next_note() {
  note = hal::from_flash(*next_note++);
  note_began = hal::now();
  if (note.hertz == rest) {
    hal::silence();
  } else {
    hal::sound(note.hertz);
  }
  if (note.milliseconds == 0) {
    set_leds(Signal::none);
  }
}

}  // namespace

void start_signals() {
  hal::make_output(match_pin);
  hal::make_output(miss_pin);
  hal::start_buzzer();
}

void give_signal(Signal signal) {
  set_leds(signal);
  next_note = tunes[static_cast<uint8_t>(signal)];
  begin_next_note();
}

void update_signal() {
  if (note.milliseconds != 0 && hal::now() - note_began >= note.milliseconds) {
    begin_next_note();
  }
}

}  // namespace memory
