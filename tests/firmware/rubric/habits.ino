// A small Simon with one habit at its start or its end. The build defines HABIT as one of these.
enum Habit {
  won_at_two,
  won_at_two_leniently,  // the first entry of its last round may be any
  won_at_two_by_pace,    // it judges the whole answer, and only the pace of its signal differs
  deaf_until_timeout,    // to the button that ends round 2; it has no echo, and waits for 5 s
  won_at_three,
  lost_at_three,  // the right answer gets the signal for game over
  won_at_five,
  lost_at_five,
  lost_at_four_telling,  // it also prints the last entry, and blinks its LED
  lost_at_four_echoing,  // only right entries have an echo
  lost_at_four_showing,  // it has no echo, and its signal blinks the colour that was due
  won_at_four_telling,
  won_at_five_slowly,  // its signal has the pace of a series
  won_at_three_unseeded,
  constant_seed,           // of ten rounds, in which the seed happens to give three colours
  three_of_four_unseeded,  // of ten rounds
  three_of_four_redrawn,   // likewise, with a new series in each round
  menu,                    // it lists its levels in words without quotes
  slow_attract,            // the buttons are read once in each lap of 3.2 s
  countdown,               // the LEDs are lit for 5 s after the press that starts it
  quick_first_round,
  stray_read,     // outside RAM, and to no harm
  three_of_four,  // it draws from three colours, with the time of a press for its seed
};

constexpr uint8_t first_led = 8;
constexpr uint8_t first_button = 2;

constexpr bool is_one_of() {
  return false;
}

template <typename... Habits>
constexpr bool is_one_of(Habit first, Habits... others) {
  return HABIT == first || is_one_of(others...);
}

constexpr bool tells_entry = is_one_of(lost_at_four_telling, won_at_four_telling);
constexpr bool always_draws_three = is_one_of(three_of_four_unseeded, three_of_four_redrawn);
constexpr bool refuses_last_round = is_one_of(
    lost_at_three, lost_at_four_telling, lost_at_four_echoing, lost_at_four_showing, lost_at_five);
constexpr uint8_t last_round =
    is_one_of(won_at_two, won_at_two_leniently, won_at_two_by_pace)           ? 2
    : is_one_of(won_at_three, lost_at_three, won_at_three_unseeded)           ? 3
    : tells_entry || is_one_of(lost_at_four_echoing, lost_at_four_showing)    ? 4
    : is_one_of(won_at_five, won_at_five_slowly, lost_at_five, three_of_four) ? 5
    : HABIT == constant_seed || always_draws_three                            ? 10
                                                                              : 32;

uint8_t series[last_round];
int8_t entry;
uint8_t due;

void flash(uint8_t colour, unsigned long duration, unsigned long gap) {
  digitalWrite(first_led + colour, HIGH);
  delay(duration);
  digitalWrite(first_led + colour, LOW);
  delay(gap);
}

int8_t pressed_button() {
  for (int8_t colour = 0; colour < 4; ++colour) {
    if (digitalRead(first_button + colour) == LOW) {
      return colour;
    }
  }
  return -1;
}

bool await_entry() {
  const unsigned long began = millis();
  do {
    entry = pressed_button();
    if (HABIT == deaf_until_timeout && millis() - began > 5000) {
      return false;
    }
  } while (entry < 0 || (HABIT == deaf_until_timeout && entry == 1));
  return true;
}

bool play_round(uint8_t length) {
  for (uint8_t index = HABIT == three_of_four_redrawn ? 0 : length - 1; index < length; ++index) {
    series[index] = random(HABIT == three_of_four || always_draws_three ? 3 : 4);
  }
  delay(800);
  for (uint8_t index = 0; index < length; ++index) {
    flash(series[index], HABIT == quick_first_round && length == 1 ? 200 : 400, 200);
  }
  bool is_right = true;
  for (uint8_t index = 0; index < length && (is_right || HABIT == won_at_two_by_pace); ++index) {
    if (!await_entry()) {
      return false;
    }
    due = series[index];
    if (is_one_of(deaf_until_timeout, lost_at_four_showing)) {
      delay(150);
    } else if (HABIT != lost_at_four_echoing || entry == series[index]) {
      flash(entry, 150, 0);
    }
    is_right &= entry == series[index] || (HABIT == won_at_two_leniently && index + 2 == length);
  }
  return is_right && (length < last_round || !refuses_last_round);
}

void setup() {
  for (uint8_t colour = 0; colour < 4; ++colour) {
    pinMode(first_led + colour, OUTPUT);
    pinMode(first_button + colour, INPUT_PULLUP);
  }
  if (!is_one_of(won_at_three_unseeded, deaf_until_timeout) && !always_draws_three) {
    randomSeed(HABIT == constant_seed ? 3 : analogRead(A0));
  }
  if (HABIT == menu || tells_entry) {
    Serial.begin(9600);
  }
  if (HABIT == menu) {
    Serial.println(F("Choose a level: Gentle - Brisk"));
    while (Serial.readString() != "Gentle") {
    }
  }
  while (HABIT == slow_attract && pressed_button() < 0) {
    for (uint8_t step = 0; step < 32; ++step) {
      flash(step % 4, 100, 0);
    }
  }
  if (HABIT == three_of_four || HABIT == countdown) {
    while (pressed_button() < 0) {
    }
    randomSeed(millis());
  }
  if (HABIT == countdown) {
    PORTB |= 0x0f;
    delay(5300);
    PORTB &= ~0x0f;
  }
  if (HABIT == stray_read) {
    series[0] = *reinterpret_cast<volatile uint8_t*>(0x9000);
  }
}

void loop() {
  uint8_t length = 1;
  while (length <= last_round && play_round(length)) {
    ++length;
  }
  if (tells_entry) {
    Serial.println(entry);
  }
  delay(HABIT == lost_at_four_showing ? 0 : 300);
  const bool is_won = length > last_round;
  const bool is_slow = HABIT == won_at_five_slowly || (HABIT == won_at_two_by_pace && !is_won);
  const unsigned long pace = is_slow ? 300 : 60;
  const bool chases = is_won || HABIT == won_at_two_by_pace;
  for (uint8_t step = 0; step < 8; ++step) {
    flash(chases                          ? step % 4
          : tells_entry                   ? entry
          : HABIT == lost_at_four_showing ? due
                                          : 0,
          pace, pace);
  }
}
