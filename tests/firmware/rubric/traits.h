// What sets one Simon apart from another. The build defines TRAITS as some of these, joined by |.
#pragma once

#include <stdint.h>

enum Trait : uint64_t {
  // Wiring. Without these: four LEDs to ground, and buttons on the internal pull-ups.
  buttons_high = 1ULL << 0,
  ladder = 1ULL << 1,
  adc_pin_each = 1ULL << 2,
  leds_low = 1ULL << 3,
  status_led = 1ULL << 4,
  // Sound. Without these: tone().
  bit_banged = 1ULL << 5,
  mute = 1ULL << 6,
  // Starting. Without these: by itself, at once.
  button_start = 1ULL << 7,
  serial_start = 1ULL << 8,
  animation = 1ULL << 9,
  attract_mode = 1ULL << 10,
  // Presses. Without these: each is echoed for a fixed time, and the buttons are read only then.
  echo_while_held = 1ULL << 11,
  echo_after_release = 1ULL << 12,
  no_echo = 1ULL << 13,
  slow_poll = 1ULL << 14,
  always_polling = 1ULL << 15,
  impatient = 1ULL << 16,
  // Rules.
  redrawn = 1ULL << 17,
  starts_at_three = 1ULL << 18,
  three_lives = 1ULL << 19,
  judged_whole = 1ULL << 20,
  no_gaps = 1ULL << 21,
  goes_on_after_lost_life = 1ULL << 22,
  won_at_five = 1ULL << 23,
  // Seeds. Without these: the ADC.
  seed_millis = 1ULL << 24,
  seed_timer = 1ULL << 25,
  seed_eeprom = 1ULL << 26,
  seed_none = 1ULL << 27,
  // Bugs that leave the game playable.
  jumps_to_zero = 1ULL << 28,
  misnamed_handler = 1ULL << 29,
  // Faults that the rubric must find.
  accepts_anything = 1ULL << 30,
  never_grows = 1ULL << 31,
  light_show = 1ULL << 32,
  ignores_mistakes = 1ULL << 33,
  endless_lives = 1ULL << 34,
  checks_only_last = 1ULL << 35,
  never_checks_last = 1ULL << 36,
  grows_by_two = 1ULL << 37,
  one_colour = 1ULL << 38,
  dead_button = 1ULL << 39,
  three_colours = 1ULL << 40,
  never_checks_first = 1ULL << 41,
  accepts_greater = 1ULL << 42,
  checks_only_five = 1ULL << 43,
  five_colours = 1ULL << 44,       // of which the fifth has no LED
  assigns_entry = 1ULL << 45,      // `=` for `==`: colour 0 is never right, and any other always
  skips_late_second = 1ULL << 46,  // the second entry is unchecked from round 4 on
  has_early_joker = 1ULL << 47,    // the fourth button is right for any entry but the last
  // Pace. Without these: no wait is longer than a few seconds.
  long_opening = 1ULL << 48,
  long_fanfare = 1ULL << 49,
};

constexpr bool has(uint64_t traits) {
  return ((TRAITS)&traits) != 0;
}
