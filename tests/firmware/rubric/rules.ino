// A small Simon with one odd rule. The build defines RULE as one of these.
enum Rule {
  // Right games.
  signal_runs_on,    // all LEDs light for a right answer, and the series follows with no gap
  shows_at_release,  // it has no echo, and shows the next round at once
  asks_each_round,   // a flash says "ready", and a press starts each round
  all_buttons_start,
  long_press_starts,
  third_button_starts,  // the others choose a game of one round
  five_strikes,         // a wrong entry costs a life, and is made again
  replays_when_won,     // after round 5, and after a signal
  chases_when_won,      // after round 3, at the pace of a series
  // Wrong games.
  stops_growing,  // at four, with a signal before each series
  grows_slowly,   // at every second round
  redrawn_by_two,
  any_length,       // with a signal before each series
  refuses_midway,   // the third entry of round 5
  restarts_answer,  // at a mistake, and for ever
  notices_few_mistakes,
  repeats_second_round,  // at a wrong last entry
  wants_extra_entry,     // and a press to start
  feigns_restart,        // its signal ends in one flash, and then it wants the same answer
  lenient_for_four,      // rounds, after which it is won
  lenient_for_three,
  compares_with_first,  // in a series that is drawn anew
};

constexpr uint8_t first_led = 8;
constexpr uint8_t first_button = 2;
constexpr bool has_signal = RULE == signal_runs_on || RULE == stops_growing || RULE == any_length;

constexpr bool is_lenient = RULE == lenient_for_four || RULE == lenient_for_three;
constexpr uint8_t last_round = RULE == replays_when_won                               ? 5
                               : RULE == lenient_for_four                             ? 4
                               : RULE == chases_when_won || RULE == lenient_for_three ? 3
                                                                                      : 14;

uint8_t series[32];
uint8_t strikes;

void light(uint8_t leds, unsigned long duration, unsigned long gap) {
  PORTB = leds;
  delay(duration);
  PORTB = 0;
  delay(gap);
}

uint8_t held_buttons() {
  return ~PIND >> first_button & 0x0f;
}

uint8_t await_entry() {
  uint8_t held;
  while ((held = held_buttons()) == 0) {
  }
  PORTB = RULE == shows_at_release ? 0 : held;
  while (held_buttons() != 0) {
  }
  PORTB = 0;
  delay(30);
  return __builtin_ctz(held);
}

void show(uint8_t length) {
  const bool is_redrawn = RULE == stops_growing || RULE == grows_slowly || RULE == redrawn_by_two ||
                          RULE == compares_with_first;
  for (uint8_t index = is_redrawn ? 0 : length - 1; index < length; ++index) {
    series[index] = random(4);
  }
  if (RULE == asks_each_round) {
    await_entry();
  }
  delay(RULE == shows_at_release ? 0 : 700);
  if (has_signal) {
    light(0x0f, 800, RULE == signal_runs_on ? 0 : 300);
  }
  for (uint8_t index = 0; index < length; ++index) {
    light(1 << series[index], 400, 200);
  }
}

// Gives how many entries were right.
uint8_t take_answer(uint8_t length) {
  uint8_t index = 0;
  while (index < length + (RULE == wants_extra_entry)) {
    const uint8_t entry = await_entry();
    const uint8_t due = series[RULE == compares_with_first ? 0 : index];
    const bool is_right =
        entry == due || is_lenient || (RULE == notices_few_mistakes && entry != due + 2);
    if (is_right && !(RULE == refuses_midway && length == 5 && index == 2)) {
      ++index;
    } else if (RULE == restarts_answer) {
      index = 0;
    } else if (RULE == feigns_restart) {
      light(0x0f, 100, 500);
      light(1, 400, 0);
      index = 0;
    } else if (RULE != five_strikes || ++strikes == 5) {
      break;
    }
  }
  return index;
}

void await_start() {
  while (RULE == all_buttons_start && held_buttons() != 0x0f) {
  }
  for (unsigned long since = millis(); RULE == long_press_starts && millis() - since < 3000;) {
    since = held_buttons() == 0 ? millis() : since;
    if (held_buttons() != 0 && millis() - since == 100) {
      light(1, 400, 200);
    }
  }
  while (RULE == third_button_starts && await_entry() != 2) {
    show(1);
    for (;;) {
      take_answer(1);
    }
  }
  while (held_buttons() != 0) {
  }
  if (RULE == asks_each_round) {
    light(2, 900, 0);
  }
}

void setup() {
  for (uint8_t colour = 0; colour < 4; ++colour) {
    pinMode(first_led + colour, OUTPUT);
    pinMode(first_button + colour, INPUT_PULLUP);
  }
  randomSeed(analogRead(A0));
  await_start();
}

void celebrate() {
  delay(700);
  if (RULE == replays_when_won) {
    light(0x0f, 800, 300);
  }
  for (uint8_t index = 0; index < (RULE == replays_when_won ? last_round : 4); ++index) {
    light(1 << (RULE == replays_when_won ? series[index] : index), is_lenient ? 80 : 400, 200);
  }
  await_entry();
}

void loop() {
  strikes = 0;
  memset(series, 0, sizeof series);
  if (RULE == wants_extra_entry) {
    await_entry();
  }
  for (uint8_t round = 1; round <= last_round; ++round) {
    const uint8_t length = RULE == stops_growing    ? min(round, 4)
                           : RULE == grows_slowly   ? 2 + (round - 1) / 2
                           : RULE == redrawn_by_two ? 2 + 2 * round
                           : RULE == any_length     ? random(1, 9)
                                                    : round;
    show(length);
    const uint8_t entries = take_answer(length);
    if (RULE == repeats_second_round && length == 2 && entries == 1) {
      --round;
    } else if (entries < length + (RULE == wants_extra_entry)) {
      for (uint8_t blink = 0; blink < 3; ++blink) {
        light(0x0f, 100, 100);
      }
      return;
    }
  }
  celebrate();
}
